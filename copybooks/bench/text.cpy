      * 350 bytes, mostly PIC X.
       01  PAYMENT.
           05  PAYMENT-ID          PIC X(16).
           05  TYPE-CD             PIC X(2).
           05  CATEGORY            PIC 9(4).
           05  CHANNEL             PIC X(10).
           05  NARRATIVE           PIC X(100).
           05  AMOUNT              PIC S9(9)V99.
           05  PAYEE               PIC 9(9).
           05  PAYEE-NAME          PIC X(50).
           05  PAYEE-CITY          PIC X(50).
           05  PAYEE-ZIP           PIC X(10).
           05  CARD-NO             PIC X(16).
           05  SENT-DATE           PIC X(26).
           05  REMARK              PIC X(26).
           05  FILLER              PIC X(20).
