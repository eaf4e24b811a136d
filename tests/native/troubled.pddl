; Two actions make one move while the count is 1, and a move from 3 takes the count out of its range.
(define (game troubled) (:format 1)
  (:players one two)
  (:functions (count-so-far) - (range 0 3))
  (:action up :notation ("up") :effect (increase (count-so-far) 1))
  (:action also-up :notation ("up") :precondition (= (count-so-far) 1) :effect (assign (count-so-far) 2))
  (:action wait))
