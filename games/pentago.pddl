; Pentago: place a marble, then give a quadrant a quarter turn, unless the marble has already made five in a row.
; A turn that gives both players five is a draw. A quadrant is named by the cell at its middle.
(define (game pentago) (:format 1) (:extends lines)
  (:title "Pentago")
  (:about "Place a marble, then give any quadrant a quarter turn." "Five of your marbles in a row win.")
  (:players white black)
  (:board 6 6)
  (:types way)
  (:constants cw ccw - way)
  (:predicates (stone ?p - player ?c - cell) (hub ?c - cell) (carries ?h - cell ?w - way ?from ?to - cell))
  (:timeless (hub b2) (hub e2) (hub b5) (hub e5))
  (:timeless (forall (?h ?a ?b - cell ?x ?y - (range -1 1))
    (when (and (hub ?h) (leap ?h ?x ?y ?a) (leap ?h ?y (- ?x) ?b))
      (and (carries ?h cw ?a ?b) (carries ?h ccw ?b ?a)))))
  (:legend ("W" (stone white ?c)) ("B" (stone black ?c)) ("."))
  (:fen (board) (turn "w" "b"))

  (:action place
    :parameters (?c - cell)
    :precondition (empty ?c)
    :effect (and (stone mover ?c) (then (twist))))
  (:step twist
    :parameters (?h - cell ?w - way)
    :notation ("/" ?h ?w)
    :prompt ("turn a quadrant by the cell at its middle")
    :precondition (and (says (hub ?h) ?h " is not the middle of a quadrant")
                       (says (not (line mover 5)) "five in a row end the game before any quadrant is turned"))
    :effect (forall (?p - player ?a ?b - cell)
      (when (and (carries ?h ?w ?a ?b) (stone ?p ?a)) (and (not (stone ?p ?a)) (stone ?p ?b)))))

  (:draw hubs (?c - cell) (hub ?c) (note ?c "↻"))
  (:draw quadrants (?c - cell ?d - direction)
    (or (and (= (file ?c) 3) (= ?d east)) (and (= (rank ?c) 3) (= ?d north))) (side ?c ?d))

  (:derived (ahead-by ?n - (range 0 1))
    (= (count (?c - cell) (stone white ?c)) (+ (count (?c - cell) (stone black ?c)) ?n)))
  (:valid turns-alternate (or (and (= mover white) (ahead-by 0)) (and (= mover black) (ahead-by 1))))

  (:end (says (and (line white 5) (line black 5)) "both have five in a row") (draw))
  (:end (says (line white 5) "five in a row") (wins white))
  (:end (says (line black 5) "five in a row") (wins black))
  (:end (says (stuck) "the board is full") (draw)))
