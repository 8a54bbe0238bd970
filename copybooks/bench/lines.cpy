      * Lines of ASCII text, with their trailing spaces cut.
       01  INVOICE.
           05  INVOICE-NO          PIC 9(9).
           05  ISSUED-DATE         PIC X(10).
           05  CUSTOMER-NAME       PIC X(30).
           05  AMOUNT              PIC S9(9)V99.
           05  TAX                 PIC S9(7)V99 SIGN LEADING SEPARATE.
           05  CURRENCY-CD         PIC X(3).
           05  NARRATIVE           PIC X(60).
