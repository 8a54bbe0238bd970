      * Japanese text, in PIC X with shift codes and in PIC G.
       01  TRANSFER.
           05  ACCT-NO             PIC 9(10).
           05  HOLDER-NAME         PIC G(15) USAGE DISPLAY-1.
           05  BRANCH              PIC X(30).
           05  AMOUNT              PIC S9(11) COMP-3.
           05  NARRATIVE           PIC X(60).
