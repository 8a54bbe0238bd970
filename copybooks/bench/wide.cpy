      * 300 mixed fields.
       01  POLICY.
           05  AMOUNT              PIC S9(9)V99 COMP-3.
           05  F002-NAME           PIC X(20).
           05  F003-QTY            PIC 9(5).
           05  F004-CNT            PIC S9(8) COMP.
           05  F005-RATE           PIC S9(3)V9(4) COMP-3.
           05  F006-FLAG           PIC X.
           05  F007-BAL            PIC S9(7)V99.
           05  F008-NOTE           PIC X(12).
           05  F009-DAYS           PIC S9(3) COMP-3.
           05  F010-CD             PIC X(4).
           05  F011-AMT            PIC S9(9)V99 COMP-3.
           05  F012-NAME           PIC X(20).
           05  F013-QTY            PIC 9(5).
           05  F014-CNT            PIC S9(8) COMP.
           05  F015-RATE           PIC S9(3)V9(4) COMP-3.
           05  F016-FLAG           PIC X.
           05  F017-BAL            PIC S9(7)V99.
           05  F018-NOTE           PIC X(12).
           05  F019-DAYS           PIC S9(3) COMP-3.
           05  F020-CD             PIC X(4).
           05  F021-AMT            PIC S9(9)V99 COMP-3.
           05  F022-NAME           PIC X(20).
           05  F023-QTY            PIC 9(5).
           05  F024-CNT            PIC S9(8) COMP.
           05  F025-RATE           PIC S9(3)V9(4) COMP-3.
           05  F026-FLAG           PIC X.
           05  F027-BAL            PIC S9(7)V99.
           05  F028-NOTE           PIC X(12).
           05  F029-DAYS           PIC S9(3) COMP-3.
           05  F030-CD             PIC X(4).
           05  F031-AMT            PIC S9(9)V99 COMP-3.
           05  F032-NAME           PIC X(20).
           05  F033-QTY            PIC 9(5).
           05  F034-CNT            PIC S9(8) COMP.
           05  F035-RATE           PIC S9(3)V9(4) COMP-3.
           05  F036-FLAG           PIC X.
           05  F037-BAL            PIC S9(7)V99.
           05  F038-NOTE           PIC X(12).
           05  F039-DAYS           PIC S9(3) COMP-3.
           05  F040-CD             PIC X(4).
           05  F041-AMT            PIC S9(9)V99 COMP-3.
           05  F042-NAME           PIC X(20).
           05  F043-QTY            PIC 9(5).
           05  F044-CNT            PIC S9(8) COMP.
           05  F045-RATE           PIC S9(3)V9(4) COMP-3.
           05  F046-FLAG           PIC X.
           05  F047-BAL            PIC S9(7)V99.
           05  F048-NOTE           PIC X(12).
           05  F049-DAYS           PIC S9(3) COMP-3.
           05  F050-CD             PIC X(4).
           05  F051-AMT            PIC S9(9)V99 COMP-3.
           05  F052-NAME           PIC X(20).
           05  F053-QTY            PIC 9(5).
           05  F054-CNT            PIC S9(8) COMP.
           05  F055-RATE           PIC S9(3)V9(4) COMP-3.
           05  F056-FLAG           PIC X.
           05  F057-BAL            PIC S9(7)V99.
           05  F058-NOTE           PIC X(12).
           05  F059-DAYS           PIC S9(3) COMP-3.
           05  F060-CD             PIC X(4).
           05  F061-AMT            PIC S9(9)V99 COMP-3.
           05  F062-NAME           PIC X(20).
           05  F063-QTY            PIC 9(5).
           05  F064-CNT            PIC S9(8) COMP.
           05  F065-RATE           PIC S9(3)V9(4) COMP-3.
           05  F066-FLAG           PIC X.
           05  F067-BAL            PIC S9(7)V99.
           05  F068-NOTE           PIC X(12).
           05  F069-DAYS           PIC S9(3) COMP-3.
           05  F070-CD             PIC X(4).
           05  F071-AMT            PIC S9(9)V99 COMP-3.
           05  F072-NAME           PIC X(20).
           05  F073-QTY            PIC 9(5).
           05  F074-CNT            PIC S9(8) COMP.
           05  F075-RATE           PIC S9(3)V9(4) COMP-3.
           05  F076-FLAG           PIC X.
           05  F077-BAL            PIC S9(7)V99.
           05  F078-NOTE           PIC X(12).
           05  F079-DAYS           PIC S9(3) COMP-3.
           05  F080-CD             PIC X(4).
           05  F081-AMT            PIC S9(9)V99 COMP-3.
           05  F082-NAME           PIC X(20).
           05  F083-QTY            PIC 9(5).
           05  F084-CNT            PIC S9(8) COMP.
           05  F085-RATE           PIC S9(3)V9(4) COMP-3.
           05  F086-FLAG           PIC X.
           05  F087-BAL            PIC S9(7)V99.
           05  F088-NOTE           PIC X(12).
           05  F089-DAYS           PIC S9(3) COMP-3.
           05  F090-CD             PIC X(4).
           05  F091-AMT            PIC S9(9)V99 COMP-3.
           05  F092-NAME           PIC X(20).
           05  F093-QTY            PIC 9(5).
           05  F094-CNT            PIC S9(8) COMP.
           05  F095-RATE           PIC S9(3)V9(4) COMP-3.
           05  F096-FLAG           PIC X.
           05  F097-BAL            PIC S9(7)V99.
           05  F098-NOTE           PIC X(12).
           05  F099-DAYS           PIC S9(3) COMP-3.
           05  F100-CD             PIC X(4).
           05  F101-AMT            PIC S9(9)V99 COMP-3.
           05  F102-NAME           PIC X(20).
           05  F103-QTY            PIC 9(5).
           05  F104-CNT            PIC S9(8) COMP.
           05  F105-RATE           PIC S9(3)V9(4) COMP-3.
           05  F106-FLAG           PIC X.
           05  F107-BAL            PIC S9(7)V99.
           05  F108-NOTE           PIC X(12).
           05  F109-DAYS           PIC S9(3) COMP-3.
           05  F110-CD             PIC X(4).
           05  F111-AMT            PIC S9(9)V99 COMP-3.
           05  F112-NAME           PIC X(20).
           05  F113-QTY            PIC 9(5).
           05  F114-CNT            PIC S9(8) COMP.
           05  F115-RATE           PIC S9(3)V9(4) COMP-3.
           05  F116-FLAG           PIC X.
           05  F117-BAL            PIC S9(7)V99.
           05  F118-NOTE           PIC X(12).
           05  F119-DAYS           PIC S9(3) COMP-3.
           05  F120-CD             PIC X(4).
           05  F121-AMT            PIC S9(9)V99 COMP-3.
           05  F122-NAME           PIC X(20).
           05  F123-QTY            PIC 9(5).
           05  F124-CNT            PIC S9(8) COMP.
           05  F125-RATE           PIC S9(3)V9(4) COMP-3.
           05  F126-FLAG           PIC X.
           05  F127-BAL            PIC S9(7)V99.
           05  F128-NOTE           PIC X(12).
           05  F129-DAYS           PIC S9(3) COMP-3.
           05  F130-CD             PIC X(4).
           05  F131-AMT            PIC S9(9)V99 COMP-3.
           05  F132-NAME           PIC X(20).
           05  F133-QTY            PIC 9(5).
           05  F134-CNT            PIC S9(8) COMP.
           05  F135-RATE           PIC S9(3)V9(4) COMP-3.
           05  F136-FLAG           PIC X.
           05  F137-BAL            PIC S9(7)V99.
           05  F138-NOTE           PIC X(12).
           05  F139-DAYS           PIC S9(3) COMP-3.
           05  F140-CD             PIC X(4).
           05  F141-AMT            PIC S9(9)V99 COMP-3.
           05  F142-NAME           PIC X(20).
           05  F143-QTY            PIC 9(5).
           05  F144-CNT            PIC S9(8) COMP.
           05  F145-RATE           PIC S9(3)V9(4) COMP-3.
           05  F146-FLAG           PIC X.
           05  F147-BAL            PIC S9(7)V99.
           05  F148-NOTE           PIC X(12).
           05  F149-DAYS           PIC S9(3) COMP-3.
           05  F150-CD             PIC X(4).
           05  F151-AMT            PIC S9(9)V99 COMP-3.
           05  F152-NAME           PIC X(20).
           05  F153-QTY            PIC 9(5).
           05  F154-CNT            PIC S9(8) COMP.
           05  F155-RATE           PIC S9(3)V9(4) COMP-3.
           05  F156-FLAG           PIC X.
           05  F157-BAL            PIC S9(7)V99.
           05  F158-NOTE           PIC X(12).
           05  F159-DAYS           PIC S9(3) COMP-3.
           05  F160-CD             PIC X(4).
           05  F161-AMT            PIC S9(9)V99 COMP-3.
           05  F162-NAME           PIC X(20).
           05  F163-QTY            PIC 9(5).
           05  F164-CNT            PIC S9(8) COMP.
           05  F165-RATE           PIC S9(3)V9(4) COMP-3.
           05  F166-FLAG           PIC X.
           05  F167-BAL            PIC S9(7)V99.
           05  F168-NOTE           PIC X(12).
           05  F169-DAYS           PIC S9(3) COMP-3.
           05  F170-CD             PIC X(4).
           05  F171-AMT            PIC S9(9)V99 COMP-3.
           05  F172-NAME           PIC X(20).
           05  F173-QTY            PIC 9(5).
           05  F174-CNT            PIC S9(8) COMP.
           05  F175-RATE           PIC S9(3)V9(4) COMP-3.
           05  F176-FLAG           PIC X.
           05  F177-BAL            PIC S9(7)V99.
           05  F178-NOTE           PIC X(12).
           05  F179-DAYS           PIC S9(3) COMP-3.
           05  F180-CD             PIC X(4).
           05  F181-AMT            PIC S9(9)V99 COMP-3.
           05  F182-NAME           PIC X(20).
           05  F183-QTY            PIC 9(5).
           05  F184-CNT            PIC S9(8) COMP.
           05  F185-RATE           PIC S9(3)V9(4) COMP-3.
           05  F186-FLAG           PIC X.
           05  F187-BAL            PIC S9(7)V99.
           05  F188-NOTE           PIC X(12).
           05  F189-DAYS           PIC S9(3) COMP-3.
           05  F190-CD             PIC X(4).
           05  F191-AMT            PIC S9(9)V99 COMP-3.
           05  F192-NAME           PIC X(20).
           05  F193-QTY            PIC 9(5).
           05  F194-CNT            PIC S9(8) COMP.
           05  F195-RATE           PIC S9(3)V9(4) COMP-3.
           05  F196-FLAG           PIC X.
           05  F197-BAL            PIC S9(7)V99.
           05  F198-NOTE           PIC X(12).
           05  F199-DAYS           PIC S9(3) COMP-3.
           05  F200-CD             PIC X(4).
           05  F201-AMT            PIC S9(9)V99 COMP-3.
           05  F202-NAME           PIC X(20).
           05  F203-QTY            PIC 9(5).
           05  F204-CNT            PIC S9(8) COMP.
           05  F205-RATE           PIC S9(3)V9(4) COMP-3.
           05  F206-FLAG           PIC X.
           05  F207-BAL            PIC S9(7)V99.
           05  F208-NOTE           PIC X(12).
           05  F209-DAYS           PIC S9(3) COMP-3.
           05  F210-CD             PIC X(4).
           05  F211-AMT            PIC S9(9)V99 COMP-3.
           05  F212-NAME           PIC X(20).
           05  F213-QTY            PIC 9(5).
           05  F214-CNT            PIC S9(8) COMP.
           05  F215-RATE           PIC S9(3)V9(4) COMP-3.
           05  F216-FLAG           PIC X.
           05  F217-BAL            PIC S9(7)V99.
           05  F218-NOTE           PIC X(12).
           05  F219-DAYS           PIC S9(3) COMP-3.
           05  F220-CD             PIC X(4).
           05  F221-AMT            PIC S9(9)V99 COMP-3.
           05  F222-NAME           PIC X(20).
           05  F223-QTY            PIC 9(5).
           05  F224-CNT            PIC S9(8) COMP.
           05  F225-RATE           PIC S9(3)V9(4) COMP-3.
           05  F226-FLAG           PIC X.
           05  F227-BAL            PIC S9(7)V99.
           05  F228-NOTE           PIC X(12).
           05  F229-DAYS           PIC S9(3) COMP-3.
           05  F230-CD             PIC X(4).
           05  F231-AMT            PIC S9(9)V99 COMP-3.
           05  F232-NAME           PIC X(20).
           05  F233-QTY            PIC 9(5).
           05  F234-CNT            PIC S9(8) COMP.
           05  F235-RATE           PIC S9(3)V9(4) COMP-3.
           05  F236-FLAG           PIC X.
           05  F237-BAL            PIC S9(7)V99.
           05  F238-NOTE           PIC X(12).
           05  F239-DAYS           PIC S9(3) COMP-3.
           05  F240-CD             PIC X(4).
           05  F241-AMT            PIC S9(9)V99 COMP-3.
           05  F242-NAME           PIC X(20).
           05  F243-QTY            PIC 9(5).
           05  F244-CNT            PIC S9(8) COMP.
           05  F245-RATE           PIC S9(3)V9(4) COMP-3.
           05  F246-FLAG           PIC X.
           05  F247-BAL            PIC S9(7)V99.
           05  F248-NOTE           PIC X(12).
           05  F249-DAYS           PIC S9(3) COMP-3.
           05  F250-CD             PIC X(4).
           05  F251-AMT            PIC S9(9)V99 COMP-3.
           05  F252-NAME           PIC X(20).
           05  F253-QTY            PIC 9(5).
           05  F254-CNT            PIC S9(8) COMP.
           05  F255-RATE           PIC S9(3)V9(4) COMP-3.
           05  F256-FLAG           PIC X.
           05  F257-BAL            PIC S9(7)V99.
           05  F258-NOTE           PIC X(12).
           05  F259-DAYS           PIC S9(3) COMP-3.
           05  F260-CD             PIC X(4).
           05  F261-AMT            PIC S9(9)V99 COMP-3.
           05  F262-NAME           PIC X(20).
           05  F263-QTY            PIC 9(5).
           05  F264-CNT            PIC S9(8) COMP.
           05  F265-RATE           PIC S9(3)V9(4) COMP-3.
           05  F266-FLAG           PIC X.
           05  F267-BAL            PIC S9(7)V99.
           05  F268-NOTE           PIC X(12).
           05  F269-DAYS           PIC S9(3) COMP-3.
           05  F270-CD             PIC X(4).
           05  F271-AMT            PIC S9(9)V99 COMP-3.
           05  F272-NAME           PIC X(20).
           05  F273-QTY            PIC 9(5).
           05  F274-CNT            PIC S9(8) COMP.
           05  F275-RATE           PIC S9(3)V9(4) COMP-3.
           05  F276-FLAG           PIC X.
           05  F277-BAL            PIC S9(7)V99.
           05  F278-NOTE           PIC X(12).
           05  F279-DAYS           PIC S9(3) COMP-3.
           05  F280-CD             PIC X(4).
           05  F281-AMT            PIC S9(9)V99 COMP-3.
           05  F282-NAME           PIC X(20).
           05  F283-QTY            PIC 9(5).
           05  F284-CNT            PIC S9(8) COMP.
           05  F285-RATE           PIC S9(3)V9(4) COMP-3.
           05  F286-FLAG           PIC X.
           05  F287-BAL            PIC S9(7)V99.
           05  F288-NOTE           PIC X(12).
           05  F289-DAYS           PIC S9(3) COMP-3.
           05  F290-CD             PIC X(4).
           05  F291-AMT            PIC S9(9)V99 COMP-3.
           05  F292-NAME           PIC X(20).
           05  F293-QTY            PIC 9(5).
           05  F294-CNT            PIC S9(8) COMP.
           05  F295-RATE           PIC S9(3)V9(4) COMP-3.
           05  F296-FLAG           PIC X.
           05  F297-BAL            PIC S9(7)V99.
           05  F298-NOTE           PIC X(12).
           05  F299-DAYS           PIC S9(3) COMP-3.
           05  F300-CD             PIC X(4).
