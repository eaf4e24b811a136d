// Each mistake stops the build with a message that names it. See compile_errors/harness.cmake.
#include <precept/rules/spelling/game.hpp>

// clang-format off
using namespace precept::spelling;

using Vehicle = Type<"vehicle">;
using Truck = Type<"truck", Vehicle>;

inline constexpr Setting<"side", 8, Range<2, 26>> side;
inline constexpr Constant<"white", Player> white;
inline constexpr Fact<"has-frog", Player, Cell> has_frog;
inline constexpr Fact<"is-empty", Cell> is_empty;
inline constexpr Fact<"loaded", Truck> loaded;
inline constexpr Function<"owner", Player(Cell)> owner;
inline constexpr Var<"from", Cell> from;
inline constexpr Var<"to", Cell> to;
inline constexpr Var<"vehicle", Vehicle> vehicle;
inline constexpr Var<"truck", Truck> truck;

#ifdef WRONG_argument_type
// says: WrongArgumentType<
// says: "has-frog"
// says: Given<precept::spelling::Cell, precept::spelling::Player>
inline constexpr auto fact = has_frog(from, mover);
#else
inline constexpr auto fact = has_frog(mover, from);
#endif

#ifdef WRONG_argument_count
// says: WrongArgumentCount<
// says: "is-empty"
inline constexpr auto vacancy = is_empty(to, to);
#else
inline constexpr auto vacancy = is_empty(to);
#endif

#ifdef WRONG_wider_type
// says: WrongArgumentType<
// says: "loaded"
inline constexpr auto cargo = loaded(vehicle);
#else
inline constexpr auto cargo = loaded(truck) && truck == vehicle;
#endif

#ifdef WRONG_comparison
// says: CannotCompare<precept::spelling::Cell, precept::spelling::Player>
inline constexpr auto sameness = from == mover;
#else
inline constexpr auto sameness = from == to;
#endif

#ifdef WRONG_assignment
// says: CannotAssign<precept::spelling::Player, precept::spelling::Cell>
inline constexpr auto claim = assign(owner(to), from);
#else
inline constexpr auto claim = assign(owner(to), mover);
#endif

#ifdef WRONG_unbound_variable
// says: UnboundVariable<
// says: "to"
// says: "hop"
inline constexpr auto hop = move<"hop">(from).when(has_frog(mover, from), is_empty(to));
#else
inline constexpr auto hop = move<"hop">(from, to).when(has_frog(mover, from), is_empty(to));
#endif

#ifdef WRONG_variable_outside_its_quantifier
// says: UnboundVariable<
// says: "to"
// says: "has-room"
inline constexpr auto has_room = valid<"has-room">(exists(to)(is_empty(to)) && to != a1);
#else
inline constexpr auto has_room = valid<"has-room">(exists(to)(is_empty(to) && to != a1));
#endif

#ifdef WRONG_undeclared_fact
// says: Undeclared<precept::spelling::Fact<
// says: "is-empty"
// says: "hop"
inline constexpr auto all_facts = facts(has_frog);
#else
inline constexpr auto all_facts = facts(has_frog, is_empty);
#endif

#ifdef WRONG_undeclared_setting
// says: Undeclared<precept::spelling::Setting<
// says: "side"
// says: "board"
inline constexpr auto all_settings = settings();
#else
inline constexpr auto all_settings = settings(side);
#endif

#ifdef WRONG_call_of_a_move
// says: Call<
// says: "hop"
// says: "ends"
inline constexpr auto ending = ends(!can<"hop">(white), draw);
#else
inline constexpr auto ending = ends(!can<"hop">(a1), draw);
#endif

inline constexpr auto rules = declare<"pond">(all_settings, players(white), board(side, side), all_facts, hop, has_room, ending);

inline constexpr Fact<"lit"> lit;
inline constexpr Function<"score", Range<0, 9>()> score;
inline constexpr auto dark = derived<"dark">().means(!lit());

#ifdef WRONG_derived_fact_added
// may be said twice
// says: CannotChangeDerivedFact<
// says: "dark"
inline constexpr auto slip = move<"dim">().adds(lit(), dark()).when(lit());
#endif

#ifdef WRONG_derived_fact_as_an_effect
// says: CannotChangeDerivedFact<
// says: "dark"
inline constexpr auto slip = move<"dim">().does(!dark());
#endif

#ifdef WRONG_fact_without_arguments
// may be said twice
// says: MissingArguments<
// says: "has-frog"
// says: Expected<precept::spelling::Player, precept::spelling::Cell>
inline constexpr auto slip = move<"wait">().when(lit(), has_frog).adds(lit());
#endif

#ifdef WRONG_fact_added_without_brackets
// says: MissingArguments<
// says: "lit"
inline constexpr auto slip = move<"light">().adds(lit);
#endif

#ifdef WRONG_fact_negated_without_brackets
// says: MissingArguments<
// says: "lit"
inline constexpr auto slip = move<"light">().when(!lit);
#endif

#ifdef WRONG_function_compared_without_brackets
// says: MissingArguments<
// says: "score"
inline constexpr auto slip = score > 3;
#endif

#ifdef WRONG_derived_fact_without_brackets
// says: MissingArguments<
// says: "dark"
inline constexpr auto slip = goal(dark);
#endif

#ifdef WRONG_quantified_fact_without_arguments
// says: MissingArguments<
// says: "is-empty"
inline constexpr auto slip = exists(to)(is_empty);
#endif

#ifdef WRONG_equation_as_an_effect
// says: WrongSort<
// says: Effect>
// says: Equation>
inline constexpr auto slip = move<"reset">().does(score() == 0);
#endif

#ifdef WRONG_effect_as_a_condition
// says: WrongSort<
// says: Condition>
// says: Effect>
inline constexpr auto slip = move<"reset">().when(assign(score(), 0));
#endif

inline constexpr auto puddle = declare<"puddle">(board(2, 2));

#ifdef WRONG_temporary_rules
// says: deleted
const precept::Declaration game = declare<"puddle">(board(2, 2));
#else
inline constexpr precept::Declaration game = puddle;
#endif
// clang-format on
