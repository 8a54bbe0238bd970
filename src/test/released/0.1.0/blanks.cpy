       01 BLANKS.
          05 HALF PIC S9(4) COMP.
          05 FULL PIC S9(7)V99 COMP.
