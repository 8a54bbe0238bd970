sources:
  sites: {copybook: sites.cpy, data: sites.dat, encoding: ascii}
  pairs: {copybook: pairs.cpy, data: pairs.dat, encoding: ascii}
output: {to: two-books}
