       01  FARE-RECORD.
           05  FARE-ROUTE              PIC X(4).
           05  FARE-CLASS              PIC X(5).
           05  FARE-AMOUNT             PIC 9(5)V99.
