       01 SIGNS.
          05 AMT PIC S9(2).
