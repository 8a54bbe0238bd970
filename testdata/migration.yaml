files:
  customer:
    copybook: handover/copy/CUSTREC.cpy
    data: handover/data/FERRY.CUSTOMER.PS
    primary-key: CUST-NO
    records: 40
  route:
    copybook: handover/copy/ROUTEREC.cpy
    data: handover/data/FERRY.ROUTE.PS
    primary-key: ROUTE-CODE
  sailing:
    copybook: handover/copy/SAILREC.cpy
    data: handover/data/FERRY.SAILING.PS
    primary-key: SAIL-KEY
    references: {SAIL-ROUTE-CODE: route}
  booking:
    copybook: handover/copy/BOOKREC.cpy
    data: handover/data/FERRY.BOOKING.PS
    primary-key: BKG-BOOKING-NO
    check: sum(BKG-TOTAL) = sum(TKT-FARE)
    references:
      BKG-CUST-NO: customer
      BKG-ROUTE-CODE,BKG-SAIL-DATE: sailing
defaults: {encoding: cp037}
output: {to: out}
