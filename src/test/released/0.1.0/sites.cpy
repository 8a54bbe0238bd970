       01 R.
       05 N PIC 9.
       05 URL PIC X(11).
