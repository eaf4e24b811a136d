; Nine Men's Morris, White first. Each player places nine men, then slides them along the lines, and flies to any
; point when down to three. Closing a mill, or two at once, takes one enemy man: from a mill only if all are in
; mills. Who has two men left, or cannot move, has lost. A played game is drawn by a third repetition.
(define (game morris) (:format 1)
  (:title "Nine Men's Morris")
  (:about "Place your nine men, as in d2, and then slide them along the lines, as in d2-d3. Your last three may fly."
          "Three in a line are a mill, and closing one takes an enemy man, as in g1xa7."
          "Who has two men left, or cannot move, has lost.")
  (:players white black)
  (:board 7 7 :where (and (not (= ?c d4))
                          (or (= (file ?c) 4) (= (rank ?c) 4)
                              (= (file ?c) (rank ?c)) (= (+ (file ?c) (rank ?c)) 8))))
  (:types spacing - (range 1 3))
  (:predicates (man ?p - player ?c - cell))
  (:functions (in-hand ?p - player) - (range 0 9))
  (:legend ("W" (man white ?c)) ("B" (man black ?c)) ("."))
  (:init (= (in-hand white) 9) (= (in-hand black) 9))

  ; The points of a file or rank are ?n apart.
  (:derived (spaced ?line - (range 1 7) ?n - spacing)
    (or (= ?n (- ?line 4)) (= ?n (- 4 ?line)) (and (= ?line 4) (= ?n 1))))
  (:derived (row ?a ?b ?c - cell)
    (exists (?n - spacing)
      (or (and (spaced (rank ?a) ?n) (leap ?a ?n 0 ?b) (leap ?b ?n 0 ?c))
          (and (spaced (file ?a) ?n) (leap ?a 0 ?n ?b) (leap ?b 0 ?n ?c)))))
  (:derived (adjacent ?a ?b - cell)
    (exists (?n - spacing)
      (or (and (spaced (rank ?a) ?n) (or (leap ?a ?n 0 ?b) (leap ?b ?n 0 ?a)))
          (and (spaced (file ?a) ?n) (or (leap ?a 0 ?n ?b) (leap ?b 0 ?n ?a))))))
  (:derived (empty ?c - cell)
    (says (not (or (man white ?c) (man black ?c))) ?c " is taken by " (if (man white ?c) white black)))
  (:derived (in-mill ?p - player ?c - cell)
    (and (man ?p ?c)
         (exists (?a ?b - cell) (and (or (row ?c ?a ?b) (row ?a ?c ?b) (row ?a ?b ?c)) (man ?p ?a) (man ?p ?b)))))

  (:action place
    :parameters (?c - cell)
    :precondition (and (says (> (in-hand mover) 0) "you have no men left to place") (empty ?c))
    :effect (and (decrease (in-hand mover) 1) (man mover ?c) (then (take ?c))))
  (:action shift
    :parameters (?from ?to - cell)
    :notation (?from "-" ?to) :reads (?from ?to)
    :precondition (and (says (= (in-hand mover) 0) "you must place all your men before you move one")
                       (man mover ?from) (empty ?to)
                       (says (or (adjacent ?from ?to) (= (count (?c - cell) (man mover ?c)) 3))
                             ?to " is not next to " ?from))
    :effect (and (not (man mover ?from)) (man mover ?to) (then (take ?to))))
  (:step take
    :parameters (?closed ?victim - cell)
    :notation ("x" ?victim)
    :prompt ("take one of " opponent "'s men")
    :precondition (and (says (in-mill mover ?closed) ?closed " closes no mill")
                       (says (man opponent ?victim) opponent " has no man on " ?victim)
                       (says (imply (in-mill opponent ?victim)
                                    (forall (?c - cell) (imply (man opponent ?c) (in-mill opponent ?c))))
                             ?victim " is in a mill"))
    :effect (not (man opponent ?victim)))

  (:valid at-most-nine-each (forall (?p - player) (<= (+ (in-hand ?p) (count (?c - cell) (man ?p ?c))) 9)))
  (:valid turns-alternate
    (or (and (= (in-hand white) (in-hand black)) (or (= mover white) (= (in-hand black) 0)))
        (and (= (+ (in-hand white) 1) (in-hand black)) (= mover black))))
  (:valid no-play-after-a-loss (>= (+ (in-hand opponent) (count (?c - cell) (man opponent ?c))) 3))

  (:draw lines (?a ?b - cell) (and (adjacent ?a ?b) (< (index ?a) (index ?b))) (line ?a ?b))
  (:draw hands (?p - player) (and) (hand ?p (in-hand ?p) (when (= ?p white) "W") (when (= ?p black) "B")))
  (:notice flying (and (= (in-hand mover) 0) (= (count (?c - cell) (man mover ?c)) 3)) "Your men may fly")
  (:score men (?p - player) (+ (in-hand ?p) (count (?c - cell) (man ?p ?c))))

  (:end (says (< (+ (in-hand mover) (count (?c - cell) (man mover ?c))) 3) mover " has two men left") (wins opponent))
  (:end (says (stuck) mover " cannot move") (wins opponent))
  (:match (says (>= (repeats) 3) "the position has arisen three times") (draw)))
