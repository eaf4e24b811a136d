; Crazyhouse: chess in which a captured man changes sides, and may be dropped on the board in place of a move.
(define (game crazyhouse) (:format 1) (:extends chess)
  (:title "Crazyhouse")
  (:about "Checkmate the other king to win."
          "A man that you capture is yours to drop on an empty square, as in N@f3."
          "A promoted man comes back as a pawn.")
  (:predicates (promoted ?c - cell))
  (:functions (held ?side - player ?kind - kind) - (range 0 30))
  (:legend ("N~" :picture "♞" (at white n ?c) (promoted ?c)) ("n~" :picture "♞" (at black n ?c) (promoted ?c))
           ("B~" :picture "♝" (at white b ?c) (promoted ?c)) ("b~" :picture "♝" (at black b ?c) (promoted ?c))
           ("R~" :picture "♜" (at white r ?c) (promoted ?c)) ("r~" :picture "♜" (at black r ?c) (promoted ?c))
           ("Q~" :picture "♛" (at white q ?c) (promoted ?c)) ("q~" :picture "♛" (at black q ?c) (promoted ?c)))
  (:fen (board)
        (pocket ("Q" (held white q)) ("R" (held white r)) ("B" (held white b)) ("N" (held white n))
                ("P" (held white p)) ("q" (held black q)) ("r" (held black r)) ("b" (held black b))
                ("n" (held black n)) ("p" (held black p)))
        (turn "w" "b")
        (flags ("K" (may-castle h1)) ("Q" (may-castle a1)) ("k" (may-castle h8)) ("q" (may-castle a8)))
        (cell (passed ?c) :if (exists (?from - cell) (can (en-passant ?from ?c))))
        (quiet-plies) (move-number))

  (:change :action piece pawn-capture promotion
    :effect (and :inherited (not (promoted ?from)) (not (promoted ?to)) (when (promoted ?from) (promoted ?to))
                 (when (promoted ?to) (increase (held mover p) 1))
                 (forall (?prey - kind)
                   (when (and (at opponent ?prey ?to) (not (promoted ?to))) (increase (held mover ?prey) 1)))))
  (:change :action promotion :effect (and :inherited (promoted ?to)))
  (:change :action en-passant :effect (and :inherited (increase (held mover p) 1)))

  (:action drop
    :parameters (?kind - kind ?to - cell)
    :notation ((upper ?kind) "@" ?to)
    :reads ((upper ?kind) "@" ?to (maybe "+" "#" "++"))
    :reads ((when (not (= ?kind p)) (upper ?kind)) "@" ?to (maybe "+" "#" "++"))
    :precondition (and (says (and (not (= ?kind k)) (> (held mover ?kind) 0)) "you have no " (upper ?kind) " in hand")
                       (says (empty ?to) "a man must be dropped on an empty square")
                       (says (not (and (= ?kind p) (or (promotes-on white ?to) (promotes-on black ?to))))
                             "a pawn cannot be dropped on the first or last rank"))
    :effect (and (at mover ?kind ?to) (decrease (held mover ?kind) 1) (when (= ?kind p) (progress))
                 (forall (?c - cell) (not (passed ?c)))))

  (:draw hands (?p - player ?k - kind) (and)
    (hand ?p (held ?p ?k) (when (= ?p white) (upper ?k)) (when (= ?p black) ?k)))

  (:remove :valid at-most-eight-pawns at-most-sixteen-men)
  (:valid at-most-thirty-two-men
    (<= (+ (count (?c - cell) (not (empty ?c))) (sum (?side - player ?kind - kind) (and) (held ?side ?kind))) 32))
  (:remove :match nobody-can-mate))
