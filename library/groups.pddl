; Groups of adjacent stones of one player, their liberties, and the empty cells that they enclose.
; The game supplies (stone ?p ?c).
(define (library groups) (:format 1) (:extends stones)
  ; ?a and ?b are in one group of ?p.
  (:derived (grouped ?p - player ?a ?b - cell)
    (and (stone ?p ?b) (or (= ?a ?b) (exists (?c - cell) (and (adjacent ?b ?c) (grouped ?p ?a ?c))))))

  ; ?l is empty, and adjacent to the group of ?p at ?c.
  (:derived (liberty ?p - player ?c ?l - cell)
    (and (empty ?l) (exists (?b - cell) (and (adjacent ?l ?b) (grouped ?p ?c ?b)))))

  ; The group of ?p at ?c has a liberty.
  (:derived (breathes ?p - player ?c - cell)
    (and (stone ?p ?c) (exists (?b - cell) (and (adjacent ?c ?b) (or (empty ?b) (breathes ?p ?b))))))

  ; It has a liberty other than ?x, and so would outlive a stone placed there.
  (:derived (breathes-without ?p - player ?c ?x - cell)
    (and (stone ?p ?c)
         (exists (?b - cell)
           (and (adjacent ?c ?b) (or (and (empty ?b) (not (= ?b ?x))) (breathes-without ?p ?b ?x))))))

  ; ?c has a stone of ?p, or empty cells lead from it to one.
  (:derived (touches ?p - player ?c - cell)
    (or (stone ?p ?c) (and (empty ?c) (exists (?b - cell) (and (adjacent ?c ?b) (touches ?p ?b))))))

  ; ?c has a stone of ?p, or is enclosed by the stones of ?p alone.
  (:derived (area ?p - player ?c - cell)
    (and (touches ?p ?c) (not (exists (?q - player) (and (not (= ?q ?p)) (touches ?q ?c)))))))
