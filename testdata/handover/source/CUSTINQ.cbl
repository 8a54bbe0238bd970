       IDENTIFICATION DIVISION.
       PROGRAM-ID. CUSTINQ.
      * Returns one customer's balance to a CICS transaction.
       DATA DIVISION.
       WORKING-STORAGE SECTION.
       01  WS-CUSTOMER-FILE            PIC X(8) VALUE 'CUSTMAST'.
           COPY CUSTREC.
       LINKAGE SECTION.
       01  DFHCOMMAREA.
           05  CA-CUST-NO              PIC 9(7).
           05  CA-BALANCE              PIC S9(7)V99 COMP-3.
       PROCEDURE DIVISION.
           EXEC CICS READ FILE(WS-CUSTOMER-FILE)
               INTO(CUSTOMER-RECORD) RIDFLD(CA-CUST-NO)
           END-EXEC
           MOVE CUST-BALANCE TO CA-BALANCE
           EXEC CICS RETURN END-EXEC.
