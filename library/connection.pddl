; Chains of adjacent stones from one part of the board to another. The game supplies (stone ?p ?c), and the cells that
; each player must join, as (near-side ?p ?c) and (far-side ?p ?c).
(define (library connection) (:format 1) (:extends stones)
  ; A chain of the stones of ?p leads from ?c to their near side.
  (:derived (linked ?p - player ?c - cell)
    (and (stone ?p ?c) (or (near-side ?p ?c) (exists (?b - cell) (and (adjacent ?c ?b) (linked ?p ?b))))))

  (:derived (connected ?p - player) (exists (?c - cell) (and (far-side ?p ?c) (linked ?p ?c)))))
