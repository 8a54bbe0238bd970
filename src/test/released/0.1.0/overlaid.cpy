       01 ENTRY-ROW.
          05 AMT PIC 9(4).
          05 AMT-X REDEFINES AMT PIC X(4).
          05 QTY PIC 9(2).
       01 WHOLE PIC X(6).
