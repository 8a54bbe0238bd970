      * 40 record types, chosen by the rules in types.options.
       01  EVENT.
           05  EVENT-TYPE          PIC X(2).
           05  AMOUNT              PIC S9(9)V99 COMP-3.
           05  BODY                PIC X(72).
           05  T01 REDEFINES BODY.
               10  T01-AMT         PIC S9(9)V99 COMP-3.
               10  T01-NAME        PIC X(20).
               10  T01-QTY         PIC 9(5).
               10  T01-CNT         PIC S9(8) COMP.
               10  T01-RATE        PIC S9(3)V9(4) COMP-3.
               10  T01-FLAG        PIC X.
               10  T01-BAL         PIC S9(7)V99.
               10  T01-NOTE        PIC X(12).
               10  T01-DAYS        PIC S9(3) COMP-3.
           05  T02 REDEFINES BODY.
               10  T02-NAME        PIC X(20).
               10  T02-QTY         PIC 9(5).
               10  T02-CNT         PIC S9(8) COMP.
               10  T02-RATE        PIC S9(3)V9(4) COMP-3.
               10  T02-FLAG        PIC X.
               10  T02-BAL         PIC S9(7)V99.
               10  T02-NOTE        PIC X(12).
               10  T02-DAYS        PIC S9(3) COMP-3.
               10  T02-CD          PIC X(4).
           05  T03 REDEFINES BODY.
               10  T03-QTY         PIC 9(5).
               10  T03-CNT         PIC S9(8) COMP.
               10  T03-RATE        PIC S9(3)V9(4) COMP-3.
               10  T03-FLAG        PIC X.
               10  T03-BAL         PIC S9(7)V99.
               10  T03-NOTE        PIC X(12).
               10  T03-DAYS        PIC S9(3) COMP-3.
               10  T03-CD          PIC X(4).
               10  T03-AMT         PIC S9(9)V99 COMP-3.
           05  T04 REDEFINES BODY.
               10  T04-CNT         PIC S9(8) COMP.
               10  T04-RATE        PIC S9(3)V9(4) COMP-3.
               10  T04-FLAG        PIC X.
               10  T04-BAL         PIC S9(7)V99.
               10  T04-NOTE        PIC X(12).
               10  T04-DAYS        PIC S9(3) COMP-3.
               10  T04-CD          PIC X(4).
               10  T04-AMT         PIC S9(9)V99 COMP-3.
               10  T04-NAME        PIC X(20).
           05  T05 REDEFINES BODY.
               10  T05-RATE        PIC S9(3)V9(4) COMP-3.
               10  T05-FLAG        PIC X.
               10  T05-BAL         PIC S9(7)V99.
               10  T05-NOTE        PIC X(12).
               10  T05-DAYS        PIC S9(3) COMP-3.
               10  T05-CD          PIC X(4).
               10  T05-AMT         PIC S9(9)V99 COMP-3.
               10  T05-NAME        PIC X(20).
               10  T05-QTY         PIC 9(5).
           05  T06 REDEFINES BODY.
               10  T06-FLAG        PIC X.
               10  T06-BAL         PIC S9(7)V99.
               10  T06-NOTE        PIC X(12).
               10  T06-DAYS        PIC S9(3) COMP-3.
               10  T06-CD          PIC X(4).
               10  T06-AMT         PIC S9(9)V99 COMP-3.
               10  T06-NAME        PIC X(20).
               10  T06-QTY         PIC 9(5).
               10  T06-CNT         PIC S9(8) COMP.
           05  T07 REDEFINES BODY.
               10  T07-BAL         PIC S9(7)V99.
               10  T07-NOTE        PIC X(12).
               10  T07-DAYS        PIC S9(3) COMP-3.
               10  T07-CD          PIC X(4).
               10  T07-AMT         PIC S9(9)V99 COMP-3.
               10  T07-NAME        PIC X(20).
               10  T07-QTY         PIC 9(5).
               10  T07-CNT         PIC S9(8) COMP.
               10  T07-RATE        PIC S9(3)V9(4) COMP-3.
           05  T08 REDEFINES BODY.
               10  T08-NOTE        PIC X(12).
               10  T08-DAYS        PIC S9(3) COMP-3.
               10  T08-CD          PIC X(4).
               10  T08-AMT         PIC S9(9)V99 COMP-3.
               10  T08-NAME        PIC X(20).
               10  T08-QTY         PIC 9(5).
               10  T08-CNT         PIC S9(8) COMP.
               10  T08-RATE        PIC S9(3)V9(4) COMP-3.
               10  T08-FLAG        PIC X.
           05  T09 REDEFINES BODY.
               10  T09-DAYS        PIC S9(3) COMP-3.
               10  T09-CD          PIC X(4).
               10  T09-AMT         PIC S9(9)V99 COMP-3.
               10  T09-NAME        PIC X(20).
               10  T09-QTY         PIC 9(5).
               10  T09-CNT         PIC S9(8) COMP.
               10  T09-RATE        PIC S9(3)V9(4) COMP-3.
               10  T09-FLAG        PIC X.
               10  T09-BAL         PIC S9(7)V99.
           05  T10 REDEFINES BODY.
               10  T10-CD          PIC X(4).
               10  T10-AMT         PIC S9(9)V99 COMP-3.
               10  T10-NAME        PIC X(20).
               10  T10-QTY         PIC 9(5).
               10  T10-CNT         PIC S9(8) COMP.
               10  T10-RATE        PIC S9(3)V9(4) COMP-3.
               10  T10-FLAG        PIC X.
               10  T10-BAL         PIC S9(7)V99.
               10  T10-NOTE        PIC X(12).
           05  T11 REDEFINES BODY.
               10  T11-AMT         PIC S9(9)V99 COMP-3.
               10  T11-NAME        PIC X(20).
               10  T11-QTY         PIC 9(5).
               10  T11-CNT         PIC S9(8) COMP.
               10  T11-RATE        PIC S9(3)V9(4) COMP-3.
               10  T11-FLAG        PIC X.
               10  T11-BAL         PIC S9(7)V99.
               10  T11-NOTE        PIC X(12).
               10  T11-DAYS        PIC S9(3) COMP-3.
           05  T12 REDEFINES BODY.
               10  T12-NAME        PIC X(20).
               10  T12-QTY         PIC 9(5).
               10  T12-CNT         PIC S9(8) COMP.
               10  T12-RATE        PIC S9(3)V9(4) COMP-3.
               10  T12-FLAG        PIC X.
               10  T12-BAL         PIC S9(7)V99.
               10  T12-NOTE        PIC X(12).
               10  T12-DAYS        PIC S9(3) COMP-3.
               10  T12-CD          PIC X(4).
           05  T13 REDEFINES BODY.
               10  T13-QTY         PIC 9(5).
               10  T13-CNT         PIC S9(8) COMP.
               10  T13-RATE        PIC S9(3)V9(4) COMP-3.
               10  T13-FLAG        PIC X.
               10  T13-BAL         PIC S9(7)V99.
               10  T13-NOTE        PIC X(12).
               10  T13-DAYS        PIC S9(3) COMP-3.
               10  T13-CD          PIC X(4).
               10  T13-AMT         PIC S9(9)V99 COMP-3.
           05  T14 REDEFINES BODY.
               10  T14-CNT         PIC S9(8) COMP.
               10  T14-RATE        PIC S9(3)V9(4) COMP-3.
               10  T14-FLAG        PIC X.
               10  T14-BAL         PIC S9(7)V99.
               10  T14-NOTE        PIC X(12).
               10  T14-DAYS        PIC S9(3) COMP-3.
               10  T14-CD          PIC X(4).
               10  T14-AMT         PIC S9(9)V99 COMP-3.
               10  T14-NAME        PIC X(20).
           05  T15 REDEFINES BODY.
               10  T15-RATE        PIC S9(3)V9(4) COMP-3.
               10  T15-FLAG        PIC X.
               10  T15-BAL         PIC S9(7)V99.
               10  T15-NOTE        PIC X(12).
               10  T15-DAYS        PIC S9(3) COMP-3.
               10  T15-CD          PIC X(4).
               10  T15-AMT         PIC S9(9)V99 COMP-3.
               10  T15-NAME        PIC X(20).
               10  T15-QTY         PIC 9(5).
           05  T16 REDEFINES BODY.
               10  T16-FLAG        PIC X.
               10  T16-BAL         PIC S9(7)V99.
               10  T16-NOTE        PIC X(12).
               10  T16-DAYS        PIC S9(3) COMP-3.
               10  T16-CD          PIC X(4).
               10  T16-AMT         PIC S9(9)V99 COMP-3.
               10  T16-NAME        PIC X(20).
               10  T16-QTY         PIC 9(5).
               10  T16-CNT         PIC S9(8) COMP.
           05  T17 REDEFINES BODY.
               10  T17-BAL         PIC S9(7)V99.
               10  T17-NOTE        PIC X(12).
               10  T17-DAYS        PIC S9(3) COMP-3.
               10  T17-CD          PIC X(4).
               10  T17-AMT         PIC S9(9)V99 COMP-3.
               10  T17-NAME        PIC X(20).
               10  T17-QTY         PIC 9(5).
               10  T17-CNT         PIC S9(8) COMP.
               10  T17-RATE        PIC S9(3)V9(4) COMP-3.
           05  T18 REDEFINES BODY.
               10  T18-NOTE        PIC X(12).
               10  T18-DAYS        PIC S9(3) COMP-3.
               10  T18-CD          PIC X(4).
               10  T18-AMT         PIC S9(9)V99 COMP-3.
               10  T18-NAME        PIC X(20).
               10  T18-QTY         PIC 9(5).
               10  T18-CNT         PIC S9(8) COMP.
               10  T18-RATE        PIC S9(3)V9(4) COMP-3.
               10  T18-FLAG        PIC X.
           05  T19 REDEFINES BODY.
               10  T19-DAYS        PIC S9(3) COMP-3.
               10  T19-CD          PIC X(4).
               10  T19-AMT         PIC S9(9)V99 COMP-3.
               10  T19-NAME        PIC X(20).
               10  T19-QTY         PIC 9(5).
               10  T19-CNT         PIC S9(8) COMP.
               10  T19-RATE        PIC S9(3)V9(4) COMP-3.
               10  T19-FLAG        PIC X.
               10  T19-BAL         PIC S9(7)V99.
           05  T20 REDEFINES BODY.
               10  T20-CD          PIC X(4).
               10  T20-AMT         PIC S9(9)V99 COMP-3.
               10  T20-NAME        PIC X(20).
               10  T20-QTY         PIC 9(5).
               10  T20-CNT         PIC S9(8) COMP.
               10  T20-RATE        PIC S9(3)V9(4) COMP-3.
               10  T20-FLAG        PIC X.
               10  T20-BAL         PIC S9(7)V99.
               10  T20-NOTE        PIC X(12).
           05  T21 REDEFINES BODY.
               10  T21-AMT         PIC S9(9)V99 COMP-3.
               10  T21-NAME        PIC X(20).
               10  T21-QTY         PIC 9(5).
               10  T21-CNT         PIC S9(8) COMP.
               10  T21-RATE        PIC S9(3)V9(4) COMP-3.
               10  T21-FLAG        PIC X.
               10  T21-BAL         PIC S9(7)V99.
               10  T21-NOTE        PIC X(12).
               10  T21-DAYS        PIC S9(3) COMP-3.
           05  T22 REDEFINES BODY.
               10  T22-NAME        PIC X(20).
               10  T22-QTY         PIC 9(5).
               10  T22-CNT         PIC S9(8) COMP.
               10  T22-RATE        PIC S9(3)V9(4) COMP-3.
               10  T22-FLAG        PIC X.
               10  T22-BAL         PIC S9(7)V99.
               10  T22-NOTE        PIC X(12).
               10  T22-DAYS        PIC S9(3) COMP-3.
               10  T22-CD          PIC X(4).
           05  T23 REDEFINES BODY.
               10  T23-QTY         PIC 9(5).
               10  T23-CNT         PIC S9(8) COMP.
               10  T23-RATE        PIC S9(3)V9(4) COMP-3.
               10  T23-FLAG        PIC X.
               10  T23-BAL         PIC S9(7)V99.
               10  T23-NOTE        PIC X(12).
               10  T23-DAYS        PIC S9(3) COMP-3.
               10  T23-CD          PIC X(4).
               10  T23-AMT         PIC S9(9)V99 COMP-3.
           05  T24 REDEFINES BODY.
               10  T24-CNT         PIC S9(8) COMP.
               10  T24-RATE        PIC S9(3)V9(4) COMP-3.
               10  T24-FLAG        PIC X.
               10  T24-BAL         PIC S9(7)V99.
               10  T24-NOTE        PIC X(12).
               10  T24-DAYS        PIC S9(3) COMP-3.
               10  T24-CD          PIC X(4).
               10  T24-AMT         PIC S9(9)V99 COMP-3.
               10  T24-NAME        PIC X(20).
           05  T25 REDEFINES BODY.
               10  T25-RATE        PIC S9(3)V9(4) COMP-3.
               10  T25-FLAG        PIC X.
               10  T25-BAL         PIC S9(7)V99.
               10  T25-NOTE        PIC X(12).
               10  T25-DAYS        PIC S9(3) COMP-3.
               10  T25-CD          PIC X(4).
               10  T25-AMT         PIC S9(9)V99 COMP-3.
               10  T25-NAME        PIC X(20).
               10  T25-QTY         PIC 9(5).
           05  T26 REDEFINES BODY.
               10  T26-FLAG        PIC X.
               10  T26-BAL         PIC S9(7)V99.
               10  T26-NOTE        PIC X(12).
               10  T26-DAYS        PIC S9(3) COMP-3.
               10  T26-CD          PIC X(4).
               10  T26-AMT         PIC S9(9)V99 COMP-3.
               10  T26-NAME        PIC X(20).
               10  T26-QTY         PIC 9(5).
               10  T26-CNT         PIC S9(8) COMP.
           05  T27 REDEFINES BODY.
               10  T27-BAL         PIC S9(7)V99.
               10  T27-NOTE        PIC X(12).
               10  T27-DAYS        PIC S9(3) COMP-3.
               10  T27-CD          PIC X(4).
               10  T27-AMT         PIC S9(9)V99 COMP-3.
               10  T27-NAME        PIC X(20).
               10  T27-QTY         PIC 9(5).
               10  T27-CNT         PIC S9(8) COMP.
               10  T27-RATE        PIC S9(3)V9(4) COMP-3.
           05  T28 REDEFINES BODY.
               10  T28-NOTE        PIC X(12).
               10  T28-DAYS        PIC S9(3) COMP-3.
               10  T28-CD          PIC X(4).
               10  T28-AMT         PIC S9(9)V99 COMP-3.
               10  T28-NAME        PIC X(20).
               10  T28-QTY         PIC 9(5).
               10  T28-CNT         PIC S9(8) COMP.
               10  T28-RATE        PIC S9(3)V9(4) COMP-3.
               10  T28-FLAG        PIC X.
           05  T29 REDEFINES BODY.
               10  T29-DAYS        PIC S9(3) COMP-3.
               10  T29-CD          PIC X(4).
               10  T29-AMT         PIC S9(9)V99 COMP-3.
               10  T29-NAME        PIC X(20).
               10  T29-QTY         PIC 9(5).
               10  T29-CNT         PIC S9(8) COMP.
               10  T29-RATE        PIC S9(3)V9(4) COMP-3.
               10  T29-FLAG        PIC X.
               10  T29-BAL         PIC S9(7)V99.
           05  T30 REDEFINES BODY.
               10  T30-CD          PIC X(4).
               10  T30-AMT         PIC S9(9)V99 COMP-3.
               10  T30-NAME        PIC X(20).
               10  T30-QTY         PIC 9(5).
               10  T30-CNT         PIC S9(8) COMP.
               10  T30-RATE        PIC S9(3)V9(4) COMP-3.
               10  T30-FLAG        PIC X.
               10  T30-BAL         PIC S9(7)V99.
               10  T30-NOTE        PIC X(12).
           05  T31 REDEFINES BODY.
               10  T31-AMT         PIC S9(9)V99 COMP-3.
               10  T31-NAME        PIC X(20).
               10  T31-QTY         PIC 9(5).
               10  T31-CNT         PIC S9(8) COMP.
               10  T31-RATE        PIC S9(3)V9(4) COMP-3.
               10  T31-FLAG        PIC X.
               10  T31-BAL         PIC S9(7)V99.
               10  T31-NOTE        PIC X(12).
               10  T31-DAYS        PIC S9(3) COMP-3.
           05  T32 REDEFINES BODY.
               10  T32-NAME        PIC X(20).
               10  T32-QTY         PIC 9(5).
               10  T32-CNT         PIC S9(8) COMP.
               10  T32-RATE        PIC S9(3)V9(4) COMP-3.
               10  T32-FLAG        PIC X.
               10  T32-BAL         PIC S9(7)V99.
               10  T32-NOTE        PIC X(12).
               10  T32-DAYS        PIC S9(3) COMP-3.
               10  T32-CD          PIC X(4).
           05  T33 REDEFINES BODY.
               10  T33-QTY         PIC 9(5).
               10  T33-CNT         PIC S9(8) COMP.
               10  T33-RATE        PIC S9(3)V9(4) COMP-3.
               10  T33-FLAG        PIC X.
               10  T33-BAL         PIC S9(7)V99.
               10  T33-NOTE        PIC X(12).
               10  T33-DAYS        PIC S9(3) COMP-3.
               10  T33-CD          PIC X(4).
               10  T33-AMT         PIC S9(9)V99 COMP-3.
           05  T34 REDEFINES BODY.
               10  T34-CNT         PIC S9(8) COMP.
               10  T34-RATE        PIC S9(3)V9(4) COMP-3.
               10  T34-FLAG        PIC X.
               10  T34-BAL         PIC S9(7)V99.
               10  T34-NOTE        PIC X(12).
               10  T34-DAYS        PIC S9(3) COMP-3.
               10  T34-CD          PIC X(4).
               10  T34-AMT         PIC S9(9)V99 COMP-3.
               10  T34-NAME        PIC X(20).
           05  T35 REDEFINES BODY.
               10  T35-RATE        PIC S9(3)V9(4) COMP-3.
               10  T35-FLAG        PIC X.
               10  T35-BAL         PIC S9(7)V99.
               10  T35-NOTE        PIC X(12).
               10  T35-DAYS        PIC S9(3) COMP-3.
               10  T35-CD          PIC X(4).
               10  T35-AMT         PIC S9(9)V99 COMP-3.
               10  T35-NAME        PIC X(20).
               10  T35-QTY         PIC 9(5).
           05  T36 REDEFINES BODY.
               10  T36-FLAG        PIC X.
               10  T36-BAL         PIC S9(7)V99.
               10  T36-NOTE        PIC X(12).
               10  T36-DAYS        PIC S9(3) COMP-3.
               10  T36-CD          PIC X(4).
               10  T36-AMT         PIC S9(9)V99 COMP-3.
               10  T36-NAME        PIC X(20).
               10  T36-QTY         PIC 9(5).
               10  T36-CNT         PIC S9(8) COMP.
           05  T37 REDEFINES BODY.
               10  T37-BAL         PIC S9(7)V99.
               10  T37-NOTE        PIC X(12).
               10  T37-DAYS        PIC S9(3) COMP-3.
               10  T37-CD          PIC X(4).
               10  T37-AMT         PIC S9(9)V99 COMP-3.
               10  T37-NAME        PIC X(20).
               10  T37-QTY         PIC 9(5).
               10  T37-CNT         PIC S9(8) COMP.
               10  T37-RATE        PIC S9(3)V9(4) COMP-3.
           05  T38 REDEFINES BODY.
               10  T38-NOTE        PIC X(12).
               10  T38-DAYS        PIC S9(3) COMP-3.
               10  T38-CD          PIC X(4).
               10  T38-AMT         PIC S9(9)V99 COMP-3.
               10  T38-NAME        PIC X(20).
               10  T38-QTY         PIC 9(5).
               10  T38-CNT         PIC S9(8) COMP.
               10  T38-RATE        PIC S9(3)V9(4) COMP-3.
               10  T38-FLAG        PIC X.
           05  T39 REDEFINES BODY.
               10  T39-DAYS        PIC S9(3) COMP-3.
               10  T39-CD          PIC X(4).
               10  T39-AMT         PIC S9(9)V99 COMP-3.
               10  T39-NAME        PIC X(20).
               10  T39-QTY         PIC 9(5).
               10  T39-CNT         PIC S9(8) COMP.
               10  T39-RATE        PIC S9(3)V9(4) COMP-3.
               10  T39-FLAG        PIC X.
               10  T39-BAL         PIC S9(7)V99.
           05  T40 REDEFINES BODY.
               10  T40-CD          PIC X(4).
               10  T40-AMT         PIC S9(9)V99 COMP-3.
               10  T40-NAME        PIC X(20).
               10  T40-QTY         PIC 9(5).
               10  T40-CNT         PIC S9(8) COMP.
               10  T40-RATE        PIC S9(3)V9(4) COMP-3.
               10  T40-FLAG        PIC X.
               10  T40-BAL         PIC S9(7)V99.
               10  T40-NOTE        PIC X(12).
