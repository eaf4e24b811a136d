; King of the Hill: chess, but a king that reaches the centre wins too.
(define (game hill) (:format 1) (:extends chess)
  (:remove :match nobody-can-mate)
  (:end (or (at opponent k d4) (at opponent k e4) (at opponent k d5) (at opponent k e5)) (wins opponent)))
