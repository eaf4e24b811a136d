; Backgammon with no cube and no gammons. White starts, with any roll. A roll is one ply, and the whole play of it is
; another. Each player numbers the points from 24 down to 1 in the direction that they move.
;
; A play is written from its rearmost man on, as is usual, which leaves out no position that can be reached. Plays that
; reach one position are one move. As many dice as possible must be used, and the higher if only one can be.
(define (game backgammon) (:format 1)
  (:title "Backgammon")
  (:about "Play the whole roll, rearmost man first, by your own numbers for the points: 8/5&6/5, bar/22&13/12 or 2/off."
          "White goes from l2 round to l1, and Black the other way. In text, Black's men are negative numbers."
          "Who bears off all fifteen first wins.")
  (:players white black)
  (:board 12 2)
  (:types die - (range 1 6) point - (range 1 25))
  (:predicates (rolled))
  (:functions (men ?c - cell) - (range -15 15) (bar ?p - player) - (range 0 15) (unused ?d - die) - (range 0 4))
  (:legend ("." (= (men ?c) 0)) ((men ?c)))
  (:init (diagram " 5 . . . -3 . -5 . . . .  2"
                  "-5 . . .  3 .  5 . . . . -2"))

  (:derived (sign ?p - player) - number (if (= ?p white) 1 -1))
  (:derived (spot ?p - player ?n - (range 1 24)) - cell
    (cell (if (<= ?n 12) (- 13 ?n) (- ?n 12)) (if (= (if (<= ?n 12) white black) ?p) 1 2)))
  ; How many men a player has on a point, where 25 is the bar. It is negative for the other player's.
  (:derived (own ?p - player ?n - point) - number (if (= ?n 25) (bar ?p) (* (sign ?p) (men (spot ?p ?n)))))
  (:derived (none-behind ?p - player ?n - (range 0 24)) (forall (?m - point) (imply (> ?m ?n) (<= (own ?p ?m) 0))))
  (:derived (in-play ?p - player) - number (sum (?n - point) (> (own ?p ?n) 0) (own ?p ?n)))

  (:chance roll
    :parameters (?high ?low - die)
    :weight (if (= ?high ?low) 1 2)
    :precondition (and (says (not (rolled)) "the dice have been rolled")
                       (says (>= ?high ?low) "a roll is written with the higher die first"))
    :effect (and (rolled)
                 (forall (?d - die)
                   (assign (unused ?d) (if (or (= ?d ?high) (= ?d ?low)) (if (= ?high ?low) 4 1) 0)))))
  (:action play
    :routes merged
    :notation ((when (not (can (hop 26))) "pass"))
    :effect (and (not (rolled)) (then (hop 26))))
  (:step hop
    :parameters (?last - (range 1 26) ?from - point ?d - die)
    :notation ((when (< ?last 26) "&") (when (= ?from 25) "bar") (when (< ?from 25) ?from) "/"
               (when (> ?from ?d) (- ?from ?d)) (when (<= ?from ?d) "off"))
    :prompt ("play the rest of the roll")
    :precondition
      (and (says (> (own mover ?from) 0) "you have no man there")
           (says (> (unused ?d) 0) "your roll has no die left for that")
           (says (<= ?from ?last) "a play is written from its rearmost man on")
           (says (or (= ?from 25) (= (bar mover) 0)) "you must first enter from the bar")
           (says (imply (> ?from ?d) (>= (own mover (- ?from ?d)) -1)) "that point is blocked")
           (says (imply (= ?from ?d) (none-behind mover 6)) "you must bring all your men home before you bear off")
           (says (imply (< ?from ?d) (none-behind mover ?from)) "a higher die bears off only your rearmost man")
           ; Where two dice would bear off the same man, it makes no difference which does, so the higher is used.
           (says (not (and (<= ?from ?d) (none-behind mover ?from) (exists (?e - die) (and (> ?e ?d) (> (unused ?e) 0)))))
                 "bear off with the higher die"))
    :effect (and (decrease (unused ?d) 1)
                 (when (= ?from 25) (decrease (bar mover) 1))
                 (when (< ?from 25) (decrease (men (spot mover ?from)) (sign mover)))
                 (when (> ?from ?d)
                   (let (?to (- ?from ?d))
                     (and (increase (men (spot mover ?to)) (* (sign mover) (if (= (own mover ?to) -1) 2 1)))
                          (when (= (own mover ?to) -1) (increase (bar opponent) 1)))))
                 (when (> (sum (?e - die) (and) (unused ?e)) 1) (then (hop ?from)))))

  (:best dice-used (- (sum (?d - die) (and) (* (unused ?d) (+ 10 ?d))))
    "you must use as many dice as you can, and the higher if only one")
  (:draw men (?c - cell ?p - player) (and) (pile ?c (* (sign ?p) (men ?c)) ?p))
  (:draw points (?n - (range 1 24)) (and) (note (spot mover ?n) ?n))
  (:draw bar (?p - player) (and) (hand ?p (bar ?p) "on the bar"))
  (:draw dice (?d - die ?copy - (range 1 4)) (<= ?copy (unused ?d)) (die ?d mover))
  (:score pips (?p - player) (sum (?n - point) (> (own ?p ?n) 0) (* ?n (own ?p ?n))))
  (:valid fifteen-men-at-most (forall (?p - player) (<= (in-play ?p) 15)))

  (:end (says (none-behind opponent 0) opponent " has borne off every man") (wins opponent)))
