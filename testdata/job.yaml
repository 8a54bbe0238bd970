params: {LIMIT: 300}
routines:
  Net(credits, debits): NullToZero(credits) - NullToZero(debits)
sources:
  accounts: {copybook: ../copybooks/bank-history.cpy, data: bank-history.dat}   # ACCOUNT, HST_MTH, MOVEMENT
  marks: {csv: marks.csv}
steps:
  - transform: HST_MTH
    variables:
      - {name: running, initial: 0, value: "running + Net(CREDITS, DEBITS)"}
    outputs:
      large:
        where: CREDITS > LIMIT
        columns: {GK_ACCOUNT: GK_ACCOUNT, n: "@OUTROWNUM", running: running}
      rest: {otherwise: true}
  - denormalize: marks
    as: by_student
    group: [ID, Name]
    key: Subject
    value: Score
    aggregate: max
output: {to: ../out, format: csv}
