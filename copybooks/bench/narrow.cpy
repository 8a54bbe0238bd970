      * 27 bytes, mostly packed.
       01  SALE.
           05  ITEM-CODE           PIC X(8).
           05  STORE               PIC S9(3) COMP-3.
           05  SOLD-ON             PIC S9(7) COMP-3.
           05  DEPARTMENT          PIC S9(3) COMP-3.
           05  QUANTITY            PIC S9(9) COMP-3.
           05  AMOUNT              PIC S9(9)V99 COMP-3.
