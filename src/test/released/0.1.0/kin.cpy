       01 HEAD.
          05 KIND PIC X.
          05 HEAD-NO PIC 9.
       01 PART.
          05 KIND-2 PIC X.
          05 QTY PIC 9.
