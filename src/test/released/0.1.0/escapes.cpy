       01 ESCAPES.
          05 NAME PIC N(2).
          05 QTY PIC 9(4) COMP.
          05 TAG PIC X.
