       01  SAILING-RECORD.
           05  SAIL-KEY.
               10  SAIL-ROUTE-CODE     PIC X(4).
               10  SAIL-DATE           PIC 9(8).
           05  SAIL-VESSEL-ID          PIC S9(9) COMP.
           05  SAIL-SEATS-FREE         PIC S9(5) COMP-3.
           05  SAIL-STATUS             PIC X.
               88  SAIL-OPEN           VALUE 'O'.
               88  SAIL-CANCELLED      VALUE 'C'.
