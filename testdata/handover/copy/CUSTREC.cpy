       01  CUSTOMER-RECORD.
           05  CUST-NO                 PIC 9(7).
           05  CUST-NAME               PIC X(30).
           05  CUST-PHONE              PIC X(14).
           05  CUST-BIRTH-DATE         PIC 9(8).
           05  CUST-BALANCE            PIC S9(7)V99 COMP-3.
           05  FILLER                  PIC X(16).
