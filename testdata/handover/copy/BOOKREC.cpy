       01  BOOKING-RECORD.
           05  BKG-BOOKING-NO          PIC 9(9).
           05  BKG-CUST-NO             PIC 9(7).
           05  BKG-ROUTE-CODE          PIC X(4).
           05  BKG-SAIL-DATE           PIC 9(8).
           05  BKG-CARD-NUMBER         PIC X(16).
           05  BKG-TOTAL               PIC S9(5)V99 COMP-3.
           05  BKG-TICKETS             PIC 9.
           05  TICKET OCCURS 1 TO 6 DEPENDING ON BKG-TICKETS.
               10  TKT-CLASS           PIC X(5).
               10  TKT-FARE            PIC S9(3)V99 COMP-3.
