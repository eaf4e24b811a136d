; Nine Men's Morris, White first. Each player places nine men, then slides them along the lines, and flies to any
; point when down to three. Closing a mill, or two at once, takes one enemy man: from a mill only if all are in
; mills. Who has two men left, or cannot move, has lost. A played game is drawn by a third repetition.
(define (game morris) (:format 1)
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
  (:derived (empty ?c - cell) (not (or (man white ?c) (man black ?c))))
  (:derived (in-mill ?p - player ?c - cell)
    (and (man ?p ?c)
         (exists (?a ?b - cell) (and (or (row ?c ?a ?b) (row ?a ?c ?b) (row ?a ?b ?c)) (man ?p ?a) (man ?p ?b)))))

  (:action place
    :parameters (?c - cell)
    :precondition (and (> (in-hand mover) 0) (empty ?c))
    :effect (and (decrease (in-hand mover) 1) (man mover ?c) (then (take ?c))))
  (:action shift
    :parameters (?from ?to - cell)
    :notation (?from "-" ?to) :reads (?from ?to)
    :precondition (and (= (in-hand mover) 0) (man mover ?from) (empty ?to)
                       (or (adjacent ?from ?to) (= (count (?c - cell) (man mover ?c)) 3)))
    :effect (and (not (man mover ?from)) (man mover ?to) (then (take ?to))))
  (:step take
    :parameters (?closed ?victim - cell)
    :notation ("x" ?victim)
    :precondition (and (in-mill mover ?closed) (man opponent ?victim)
                       (imply (in-mill opponent ?victim)
                              (forall (?c - cell) (imply (man opponent ?c) (in-mill opponent ?c)))))
    :effect (not (man opponent ?victim)))

  (:valid at-most-nine-each (forall (?p - player) (<= (+ (in-hand ?p) (count (?c - cell) (man ?p ?c))) 9)))
  (:valid turns-alternate
    (or (and (= (in-hand white) (in-hand black)) (or (= mover white) (= (in-hand black) 0)))
        (and (= (+ (in-hand white) 1) (in-hand black)) (= mover black))))
  (:valid no-play-after-a-loss (>= (+ (in-hand opponent) (count (?c - cell) (man opponent ?c))) 3))

  (:end (< (+ (in-hand mover) (count (?c - cell) (man mover ?c))) 3) (wins opponent))
  (:end (stuck) (wins opponent))
  (:match (>= (repeats) 3) (draw)))
