      * A master with twelve months of detail.
       01  ACCOUNT.
           05  ACCT-NO             PIC 9(10).
           05  HOLDER-NAME         PIC X(30).
           05  BRANCH              PIC X(12).
           05  OPENED-DATE         PIC 9(8) COMP-3.
           05  BALANCE             PIC S9(11)V99 COMP-3.
           05  HST-MTH OCCURS 12.
               10  AMOUNT          PIC S9(9)V99 COMP-3.
               10  INTEREST        PIC S9(5)V99 COMP-3.
               10  MOVEMENTS       PIC S9(4) COMP.
               10  RATING          PIC X(2).
