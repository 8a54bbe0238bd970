      * Descriptor words and DEPENDING ON.
       01  ORDER-HEAD.
           05  ORDER-NO            PIC 9(8).
           05  CUSTOMER-NAME       PIC X(20).
           05  SHIP-CITY           PIC X(20).
           05  LINE-COUNT          PIC 9(4) COMP.
           05  ORDER-LINE OCCURS 0 TO 10 DEPENDING ON LINE-COUNT.
               10  DUE-DATE        PIC X(8).
               10  AMOUNT          PIC S9(13)V99 COMP-3.
               10  REMARK          PIC X(9).
