//! What each operation costs, in nanoseconds: `[fixed, for each word, for each word of a flood]`.
//!
//! The numbers are written by `cargo calibrate FILES --write`.

costs! {
    // Routing one box, and tables of the board.
    /// Routing one box, apart from its stops.
    ROUTE = [100.0, 0.0, 0.0];
    /// A stop on a route.
    STOP = [15.0, 0.0, 0.0];
    /// Adding a box to the obstacles.
    OBSTACLE = [40.0, 0.0, 0.0];
    /// The regions round a square that cuts the floor.
    DOORWAY = [0.0, 0.0, 20.0];
    /// A square of the board, for each macro move that is turned into pushes.
    TRACED_SQUARE = [20.0, 0.0, 0.0];

    // Planning.
    /// Building and looking up a position.
    PLAN_NODE = [0.0, 100.0, 0.0];
    /// Preparing to list its pulls.
    PLAN_POSITION = [500.0, 0.0, 5.0];
    /// A pull listed.
    PLAN_PULL = [40.0, 0.0, 0.0];
    /// A pull ranked as a parking move.
    PLAN_PARKING = [40.0, 0.0, 0.0];
    /// A box that stays, for each that could be removed.
    PLAN_REMOVAL = [0.0, 20.0, 0.0];
    /// A square of the board, for each stage of the plan.
    PLAN_SQUARE = [30.0, 0.0, 0.0];

    // Bounds.
    /// A row scanned in search of an augmenting path.
    MATCH_ROW = [20.0, 0.0, 0.0];
    /// An entry of such a row.
    MATCH_ENTRY = [1.0, 0.0, 0.0];
    /// A box of a position that is matched.
    MATCH_BOX = [8.0, 0.0, 0.0];
    /// A target, in estimating the matching after a move.
    ESTIMATE_ENTRY = [0.25, 0.0, 0.0];
    /// Looking up the height of a box.
    HEIGHT = [5.0, 0.0, 0.0];
    /// Listing the pushes of a tangle.
    TANGLE_EXPANSION = [100.0, 100.0, 0.0];
    /// Normalising a tangle and looking it up.
    TANGLE_LOOKUP = [80.0, 30.0, 2.0];
    /// Testing whether a box is free, apart from its stops.
    TANGLE_ROUTE = [60.0, 0.0, 0.0];

    // Deadlocks.
    /// The freeze and matching tests of a position.
    EXAMINATION = [100.0, 40.0, 2.0];
    /// A branch followed in the trie of patterns.
    PATTERN_BRANCH = [25.0, 0.0, 0.0];
    /// Adding a pattern to the trie.
    PATTERN_COPY = [0.0, 1000.0, 0.0];
    /// A square of the floor, in finding which targets each can supply.
    SUPPLY_SQUARE = [150.0, 10.0, 0.0];
    /// A box, in testing whether a set of them can be matched.
    BLAME = [0.0, 20.0, 0.0];
    /// Expanding a pair of boxes.
    PAIR = [60.0, 30.0, 0.0];
    /// The region of the worker beside a pair.
    PAIR_FLOOD = [0.0, 0.0, 24.0];
    /// Finding a region that the worker cannot reach.
    CORRAL_REGION = [0.0, 20.0, 2.0];
    /// Normalising a corral and looking it up.
    CORRAL_LOOKUP = [100.0, 30.0, 2.0];
    /// Listing the moves of a corral.
    CORRAL_EXPANSION = [100.0, 60.0, 0.0];
    /// Making and testing one of them.
    CORRAL_MOVE = [50.0, 30.0, 2.0];
    /// A round of taking free boxes away.
    CORE_STRIP = [100.0, 30.0, 2.0];
    /// Making and testing a move of a core.
    CORE_MOVE = [80.0, 30.0, 2.0];

    // Feature-space search.
    /// Taking a move from the open list, and looking up where it leads.
    TURN = [200.0, 20.0, 2.0];
    /// Finding the boxes that may move, with PI-corral pruning.
    MOVABLE = [0.0, 100.0, 2.0];
    /// Lifting one of them.
    LIFT = [60.0, 0.0, 0.0];
    /// A box, for each that is lifted.
    RECLUSTER = [4.0, 0.0, 0.0];
    /// A macro move listed and tested.
    MACRO_MOVE = [30.0, 4.0, 0.0];
    /// A move sorted when a node has used up its stored ones.
    REFILED_MOVE = [20.0, 0.0, 0.0];
    /// Seeking a move that opens a door.
    DOOR_ADVICE = [0.0, 200.0, 0.0];
    /// A move that an advisor looks at.
    ADVISED_MOVE = [2.0, 0.0, 0.0];
    /// A target, for each box whose moves the matching guide scores.
    MATCHING_LIFT = [2.0, 0.0, 0.0];
    /// A move that it scores.
    MATCHING_MOVE = [12.0, 0.0, 0.0];
    /// A box of a position that the loosening guide assesses.
    LOOSENING_BOX = [10.0, 0.0, 0.0];
    /// A move that it scores.
    LOOSENING_MOVE = [15.0, 0.0, 0.0];
    /// A step of the plan, for each position that the packing guide assesses.
    PACKING_STEP = [20.0, 0.0, 0.0];
    /// The same, for each box whose moves it scores.
    PACKING_LIFT = [4.0, 0.25, 0.0];
    /// A move that it scores.
    PACKING_MOVE = [20.0, 0.5, 0.0];
    /// Playing a move again in a repair, apart from its route.
    REPLAYED_MOVE = [0.0, 200.0, 0.0];

    // Blind searches.
    /// Expanding a position by pushes.
    PUSH_EXPANSION = [50.0, 0.0, 150.0];
    /// Expanding one by steps.
    STEP_EXPANSION = [10.0, 10.0, 0.0];
    /// A key offered to the visited set.
    VISITED_KEY = [30.0, 2.0, 0.0];
    /// A bucket moved when a shard grows.
    VISITED_BUCKET = [10.0, 0.0, 0.0];

    // Provers.
    /// A queue entry that is out of date.
    STALE_ENTRY = [35.0, 0.0, 0.0];
    /// One step of a wave of walking.
    RIPPLE = [0.0, 2.0, 0.0];
    /// Taking a node from the queue of A*.
    ASTAR_VISIT = [150.0, 20.0, 0.0];
    /// PI-corral pruning there.
    ASTAR_CORRAL = [0.0, 60.0, 0.0];
    /// Estimating a child.
    ASTAR_CHILD = [40.0, 5.0, 0.0];
    /// Storing it.
    ASTAR_STORE = [100.0, 20.0, 1.0];
    /// The worker's region, where steps are free.
    DIJKSTRA_FLOOD = [0.0, 25.0, 1.0];
    /// Settling a wave.
    DIJKSTRA_WAVE = [30.0, 15.0, 0.0];
    /// A push or pull from it.
    DIJKSTRA_PUSH = [60.0, 15.0, 0.0];
    /// Pricing a meeting of the two halves.
    DIJKSTRA_MEETING = [0.0, 100.0, 0.0];

    // The optimizer.
    /// A square of the board, in setting up a pass.
    PASS_SQUARE = [40.0, 0.0, 0.0];
    /// Offering a node of the beam.
    PASS_NODE = [30.0, 4.0, 0.0];
    /// Offering a place that a box can reach.
    PASS_ARRIVAL = [25.0, 0.0, 0.0];
    /// A state of a box, in routing it by moves.
    PASS_WALK = [70.0, 0.0, 0.0];
    /// An offer queued.
    PASS_OFFER = [20.0, 0.0, 0.0];
    /// An offer taken from its queue.
    PASS_PICK = [50.0, 0.0, 0.0];
    /// Building its position.
    PASS_CHILD = [0.0, 0.0, 20.0];
    /// A step of a solution whose walking is filled in.
    SOLUTION_STEP = [30.0, 0.0, 0.0];
}
