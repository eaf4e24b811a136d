; Breakthrough, with a word to the computer on what matters.
(define (game racing) (:format 1) (:extends breakthrough)
  (:estimate progress (?p - player)
    (sum (?c - cell) (pawn ?p ?c) (if (= ?p white) (rank ?c) (- (+ height 1) (rank ?c))))))
