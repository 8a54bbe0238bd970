       01 R.
       05 F COMP-2.
