       01  ROUTE-RECORD.
           05  ROUTE-CODE              PIC X(4).
           05  ROUTE-FROM              PIC X(16).
           05  ROUTE-TO                PIC X(16).
           05  ROUTE-MINUTES           PIC S9(4) COMP.
           05  ROUTE-MILES             PIC 9(2).
