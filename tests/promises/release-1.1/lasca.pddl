; Lasca, by Emanuel Lasker: draughts in which a jumped man joins the bottom of the column that jumped it.
; An officer may jump one column several times in a move, but may not turn straight back over it.
(define (game lasca) (:format 1)
  (:title "Lasca")
  (:about "A column belongs to the man on top, and moves diagonally forwards, as in c3-d4."
          "You must jump if you can, as in e5xc3, which takes the top man of a column to the bottom of yours."
          "A top man that reaches the far rank becomes an officer, whose column also moves backwards."
          "Who cannot move has lost.")
  (:players white black)
  (:board 7 7 :where (= (mod (+ (file ?c) (rank ?c)) 2) 0))
  (:types level - (range 1 22))
  (:predicates (man ?p - player ?h - level ?c - cell) (officer ?h - level ?c - cell)
               (forward ?p - player ?d - direction))
  (:timeless (forward white northeast) (forward white northwest)
             (forward black southeast) (forward black southwest))
  (:legend (:stack ?h - level)
           ("w" (man white ?h ?c)) ("W" :picture "★" (man white ?h ?c) (officer ?h ?c))
           ("b" (man black ?h ?c)) ("B" :picture "★" (man black ?h ?c) (officer ?h ?c)) ("."))
  (:init (forall (?c - cell) (and (when (<= (rank ?c) 3) (man white 1 ?c)) (when (>= (rank ?c) 5) (man black 1 ?c)))))
  (:fen (board) (turn "w" "b"))

  (:derived (filled ?h - level ?c - cell) (or (man white ?h ?c) (man black ?h ?c)))
  (:derived (top ?h - level ?c - cell) (and (filled ?h ?c) (not (filled (+ ?h 1) ?c))))
  (:derived (owns ?p - player ?c - cell) (exists (?h - level) (and (top ?h ?c) (man ?p ?h ?c))))
  (:derived (led-by-officer ?c - cell) (exists (?h - level) (and (top ?h ?c) (officer ?h ?c))))
  (:derived (far ?p - player ?c - cell) (= (rank ?c) (if (= ?p white) 7 1)))
  (:derived (heads ?p - player ?c - cell ?d - direction)
    (and (says (owns ?p ?c) "you have no column on " ?c)
         (says (or (led-by-officer ?c) (forward ?p ?d)) "only an officer moves backwards")))

  (:action slide
    :parameters (?from ?to - cell)
    :notation (?from "-" ?to) :reads (?from ?to)
    :precondition (and (says (exists (?d - direction) (and (heads mover ?from ?d) (step ?from ?d ?to)))
                             ?to " is not next to " ?from)
                       (says (not (filled 1 ?to)) ?to " is taken")
                       (says (not (can (jump))) "you must jump"))
    :effect (forall (?h - level)
              (and (forall (?p - player) (when (man ?p ?h ?from) (and (not (man ?p ?h ?from)) (man ?p ?h ?to))))
                   (not (officer ?h ?from))
                   (when (or (officer ?h ?from) (and (top ?h ?from) (far mover ?to))) (officer ?h ?to)))))
  (:action jump
    :parameters (?from - cell)
    :precondition (and (says (owns mover ?from) "you have no column on " ?from)
                       (says (can (leg ?from ?from)) "the column on " ?from " has nothing to jump"))
    :effect (then (leg ?from ?from)))
  (:step leg
    :parameters (?from ?last ?over ?to - cell)
    :notation ("x" ?to)
    :prompt ("jump from " ?from)
    :precondition (and (says (exists (?d - direction)
                               (and (heads mover ?from ?d) (step ?from ?d ?over) (step ?over ?d ?to)))
                             "no jump leads from " ?from " to " ?to)
                       (says (owns opponent ?over) "there is no enemy column to jump over")
                       (says (not (= ?over ?last)) "a column may not turn straight back")
                       (says (not (filled 1 ?to)) ?to " is taken"))
    :effect (and (man opponent 1 ?to) (when (led-by-officer ?over) (officer 1 ?to))
                 (forall (?h - level)
                   (and (when (top ?h ?over) (and (not (man opponent ?h ?over)) (not (officer ?h ?over))))
                        (forall (?p - player)
                          (when (man ?p ?h ?from) (and (not (man ?p ?h ?from)) (man ?p (+ ?h 1) ?to))))
                        (not (officer ?h ?from))
                        (when (or (officer ?h ?from) (and (top ?h ?from) (far mover ?to))) (officer (+ ?h 1) ?to))))
                 ; A promotion ends the move.
                 (when (or (led-by-officer ?from) (not (far mover ?to))) (then (leg ?to ?over)))))

  (:valid no-man-floats (forall (?h - level ?c - cell) (imply (filled (+ ?h 1) ?c) (filled ?h ?c))))
  (:valid at-most-eleven-each (forall (?p - player) (<= (count (?h - level ?c - cell) (man ?p ?h ?c)) 11)))

  (:notice jump (can (jump)) "You must jump")
  (:score columns (?p - player) (count (?c - cell) (owns ?p ?c)))

  (:end (says (stuck) mover " cannot move") (wins opponent))
  (:match (says (>= (repeats) 3) "the position has arisen three times") (draw)))
