       01 PAIR.
       05 M PIC 9.
       05 V PIC 9 OCCURS 2.
