      * Dates as digits, packed and text, typed by dates.options.
       01  POSTING.
           05  ACCT-NO             PIC 9(10).
           05  BOOKED-DATE         PIC 9(8).
           05  VALUE-DATE          PIC 9(8) COMP-3.
           05  ENTERED             PIC X(26).
           05  PAYEE-NAME          PIC X(30).
           05  AMOUNT              PIC S9(9)V99 COMP-3.
