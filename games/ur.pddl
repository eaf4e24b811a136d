; The Royal Game of Ur, by Irving Finkel's rules. Each player's path has 14 squares, of which the 5th to the 12th are
; shared. Four binary dice give a roll of 0 to 4. Landing on the other player's piece sends it back to wait. The 4th,
; 8th and 14th squares are rosettes, which give another turn, and the 8th is safe. Bearing off takes an exact roll.
; A player who can move must.
(define (game ur) (:format 1)
  (:title "The Royal Game of Ur")
  (:about "Move a piece by the roll: enter one as in d1, move one as in d1-b1, or bear one off as in g1-off."
          "Pieces go left along your own row, right along the middle, and back into your row."
          "Landing on the other player's piece sends it back, and a1, a3, d2, g1 and g3 give another turn."
          "Who bears off every piece first wins.")
  (:settings (pieces 7 (range 1 7)))
  (:players white black)
  (:board 8 3 :where (or (= (rank ?c) 2) (< (file ?c) 5) (> (file ?c) 6)))
  (:predicates (on ?p - player ?c - cell) (rosette ?c - cell))
  ; The roll is 0 until the dice are thrown, since a throw of 0 passes the turn at once.
  (:functions (waiting ?p - player) - (range 0 pieces) (roll) - (range 0 4)
              (ways ?n - (range 0 4)) - (range 0 6) (place ?p - player ?c - cell) - (range 0 14))
  (:legend ("w" (on white ?c)) ("b" (on black ?c)) ("."))
  (:timeless (rosette a1) (rosette a3) (rosette d2) (rosette g1) (rosette g3)
             (= (ways 0) 1) (= (ways 1) 4) (= (ways 2) 6) (= (ways 3) 4) (= (ways 4) 1)
             (forall (?p - player ?c - cell)
               (and (when (= (rank ?c) 2) (assign (place ?p ?c) (+ (file ?c) 4)))
                    (when (= (rank ?c) (if (= ?p white) 1 3))
                      (assign (place ?p ?c) (- (if (< (file ?c) 5) 5 21) (file ?c)))))))
  (:init (forall (?p - player) (assign (waiting ?p) pieces)))

  (:derived (lands ?p - player ?c - cell)
    (and (says (not (on ?p ?c)) "you already have a piece on " ?c)
         (says (not (and (rosette ?c) (on (next ?p) ?c))) "the piece on " ?c " is safe on its rosette")))
  (:derived (left ?p - player) - number (+ (waiting ?p) (count (?c - cell) (on ?p ?c))))

  (:chance dice
    :parameters (?n - (range 0 4))
    :weight (ways ?n)
    :precondition (says (= (roll) 0) "the dice have been thrown")
    :effect (and (assign (roll) ?n) (when (= ?n 0) (turn opponent))))
  (:action enter
    :parameters (?to - cell)
    :precondition (and (says (> (waiting mover) 0) "you have no piece waiting")
                       (says (and (> (place mover ?to) 0) (= (place mover ?to) (roll)))
                             "a roll of " (roll) " does not enter on " ?to)
                       (lands mover ?to))
    :effect (and (decrease (waiting mover) 1) (on mover ?to) (assign (roll) 0) (when (rosette ?to) (turn mover))))
  (:action advance
    :parameters (?from ?to - cell)
    :notation (?from "-" ?to) :reads (?from ?to)
    :precondition (and (says (on mover ?from) "you have no piece on " ?from)
                       (says (exists (?n - (range 1 4))
                               (and (> (place mover ?from) 0) (= (place mover ?to) (+ (place mover ?from) ?n))
                                    (= (roll) ?n)))
                             "a roll of " (roll) " does not lead from " ?from " to " ?to)
                       (lands mover ?to))
    :effect (and (not (on mover ?from)) (on mover ?to) (assign (roll) 0) (when (rosette ?to) (turn mover))
                 (when (on opponent ?to) (and (not (on opponent ?to)) (increase (waiting opponent) 1)))))
  (:action bear-off
    :parameters (?from - cell)
    :notation (?from "-off")
    :precondition (and (says (on mover ?from) "you have no piece on " ?from)
                       (says (= (+ (place mover ?from) (roll)) 15) "bearing off from " ?from " takes an exact roll"))
    :effect (and (not (on mover ?from)) (assign (roll) 0)))
  (:action pass
    :precondition (says (not (or (can (enter)) (can (advance)) (can (bear-off)))) "you must move if you can")
    :effect (assign (roll) 0))

  (:valid no-extra-pieces (forall (?p - player) (<= (left ?p) pieces)))
  (:valid pieces-are-on-their-path (forall (?p - player ?c - cell) (imply (on ?p ?c) (> (place ?p ?c) 0))))
  (:draw rosettes (?c - cell) (rosette ?c) (note ?c "✿"))
  (:draw path (?c - cell) (> (place mover ?c) 0) (note ?c (place mover ?c)))
  (:draw waiting (?p - player) (and) (hand ?p (waiting ?p) (when (= ?p white) "w") (when (= ?p black) "b")))
  (:draw roll () (> (roll) 0) (die (roll) mover))
  (:score borne-off (?p - player) (- pieces (left ?p)))

  (:end (says (= (left opponent) 0) opponent " has borne off every piece") (wins opponent)))
