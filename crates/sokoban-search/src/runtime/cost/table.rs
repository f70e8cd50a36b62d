//! What each operation costs, in nanoseconds: `[fixed, for each word, for each word of a flood]`.
//!
//! `cargo calibrate FILES --write` fits the numbers. Those of the subgoal search, of decomposition and
//! of a few others are estimates.

costs! {
    // Routing one box, and tables of the board.
    /// Routing one box, apart from its stops.
    ROUTE = [57.0, 0.0, 0.0];
    /// A stop on a route.
    STOP = [27.0, 0.0, 0.0];
    /// Adding a box to the obstacles.
    OBSTACLE = [67.0, 0.0, 0.0];
    /// The regions round a square that cuts the floor.
    DOORWAY = [0.0, 0.0, 38.0];
    /// A square of the board, for each macro move that is turned into pushes.
    TRACED_SQUARE = [19.0, 0.0, 0.0];

    // Planning.
    /// Building and looking up a position.
    PLAN_NODE = [0.0, 275.0, 0.0];
    /// Preparing to list its pulls.
    PLAN_POSITION = [628.0, 0.0, 4.66];
    /// A pull listed.
    PLAN_PULL = [23.0, 0.0, 0.0];
    /// A pull ranked as a parking move.
    PLAN_PARKING = [160.0, 0.0, 0.0];
    /// A box that stays, for each that could be removed.
    PLAN_REMOVAL = [0.0, 5.00, 0.0];
    /// A square of the board, for each stage of the plan.
    PLAN_SQUARE = [17.0, 0.0, 0.0];

    // Bounds.
    /// A row scanned in search of an augmenting path.
    MATCH_ROW = [14.0, 0.0, 0.0];
    /// An entry of such a row.
    MATCH_ENTRY = [1.62, 0.0, 0.0];
    /// A box of a position that is matched.
    MATCH_BOX = [19.0, 0.0, 0.0];
    /// A target, in estimating the matching after a move.
    ESTIMATE_ENTRY = [0.28, 0.0, 0.0];
    /// Looking up the height of a box.
    HEIGHT = [5.40, 0.0, 0.0];
    /// Listing the pushes of a tangle.
    TANGLE_EXPANSION = [110.0, 200.0, 0.0];
    /// Normalising a tangle and looking it up.
    TANGLE_LOOKUP = [31.0, 28.0, 2.03];
    /// Testing whether a box is free, apart from its stops.
    TANGLE_ROUTE = [82.0, 0.0, 0.0];

    // Deadlocks.
    /// The freeze and matching tests of a position.
    EXAMINATION = [35.0, 117.0, 2.97];
    /// A branch followed in the trie of patterns.
    PATTERN_BRANCH = [43.0, 0.0, 0.0];
    /// A new pattern tested alone.
    PATTERN_SCAN = [1.0, 0.25, 0.0];
    /// Adding a pattern to the trie.
    PATTERN_COPY = [0.0, 1000.0, 0.0];
    /// A square of the floor, in finding which targets each can supply.
    SUPPLY_SQUARE = [255.0, 2.50, 0.0];
    /// A box, in testing whether a set of them can be matched.
    BLAME = [0.0, 20.0, 0.0];
    /// Expanding a pair of boxes.
    PAIR = [141.0, 22.0, 0.0];
    /// The region of the worker beside a pair.
    PAIR_FLOOD = [0.0, 0.0, 9.68];
    /// Finding a region that the worker cannot reach.
    CORRAL_REGION = [0.0, 32.0, 1.96];
    /// Normalising a corral and looking it up.
    CORRAL_LOOKUP = [84.0, 20.0, 1.57];
    /// Listing the moves of a corral.
    CORRAL_EXPANSION = [25.0, 63.0, 0.0];
    /// Making and testing one of them.
    CORRAL_MOVE = [13.0, 92.0, 2.80];
    /// A round of taking free boxes away.
    CORE_STRIP = [109.0, 39.0, 2.10];
    /// Making and testing a move of a core.
    CORE_MOVE = [99.0, 47.0, 2.17];

    // Feature-space search.
    /// Taking a move from the open list, and looking up where it leads.
    TURN = [128.0, 46.0, 3.27];
    /// Finding the boxes that may move, with PI-corral pruning.
    MOVABLE = [0.0, 306.0, 2.56];
    /// Lifting one of them.
    LIFT = [60.0, 2.0, 0.0];
    /// A macro move listed.
    MACRO_MOVE = [30.0, 0.0, 0.0];
    /// Testing one after which its box might be stuck.
    RISKY_MOVE = [20.0, 12.0, 0.0];
    /// A move sorted when a node has used up its stored ones.
    REFILED_MOVE = [20.0, 0.0, 0.0];
    /// Seeking a move that opens a door.
    DOOR_ADVICE = [0.0, 567.0, 0.0];
    /// A move that an advisor looks at.
    ADVISED_MOVE = [2.08, 0.0, 0.0];
    /// A box whose moves the matching guide scores.
    MATCHING_LIFT = [40.0, 2.0, 0.0];
    /// A move that it scores.
    MATCHING_MOVE = [6.59, 0.0, 0.0];
    /// A position whose moves the policy judges.
    POLICY_POSITION = [600.0, 60.0, 0.0];
    /// A move that it judges.
    POLICY_MOVE = [100.0, 0.0, 0.0];
    /// A row of weights added to a window's sum, or taken from it.
    POLICY_ROW = [5.0, 0.0, 0.0];
    /// A step of the plan, for each position that the packing guide assesses.
    PACKING_STEP = [26.0, 0.0, 0.0];
    /// The same, for each box whose moves it scores.
    PACKING_LIFT = [7.49, 0.46, 0.0];
    /// A move that it scores.
    PACKING_MOVE = [20.0, 0.0, 0.0];
    /// A kind of goal that the gate finds boxes for.
    GATE = [40.0, 10.0, 0.0];
    /// Playing a move of a window's solution again, on the whole board.
    REPLAYED_MOVE = [0.0, 193.0, 0.0];

    // Large-neighbourhood search.
    /// A square of the board, in preparing an attempt.
    SPARSE_SQUARE = [150.0, 0.0, 0.0];
    /// A square that a search for shortest paths or for regions visits.
    WAVE_SQUARE = [25.0, 0.0, 0.0];
    /// A square of the board, in preparing a construction and its flow.
    CONSTRUCTION_SQUARE = [30.0, 0.0, 0.0];
    /// A square of the floor, for each pass of a construction.
    CONSTRUCTION_SWEEP = [3.00, 0.0, 0.0];
    /// A push tried for a delivery.
    CONSTRUCTION_PUSH = [40.0, 0.0, 0.0];
    /// Choosing a neighbourhood and preparing its search.
    REPAIR = [20000.0, 0.0, 0.0];
    /// A square of the board, for each repair.
    REPAIR_SQUARE = [10.0, 0.0, 0.0];
    /// A push of the script, followed through the neighbourhood.
    REPAIR_PUSH = [80.0, 0.0, 0.0];
    /// A push of a new script.
    SCRIPT_PUSH = [15.0, 0.0, 0.0];
    /// Making a push in the neighbourhood, and queueing those that can follow.
    NEIGHBOURHOOD_NODE = [450.0, 0.0, 0.0];
    /// A square of the neighbourhood, for each round of a flood.
    NEIGHBOURHOOD_SQUARE = [3.5, 0.0, 0.0];

    // Subgoal search.
    /// Choosing the window of a step, or testing one of its exits.
    SUBGOAL_STEP = [2000.0, 900.0, 0.0];
    /// Listing the moves of a position of its two-way search.
    TWO_WAY_EXPANSION = [250.0, 0.0, 0.0];
    /// Making one of them, and looking up where it leads.
    TWO_WAY_MOVE = [125.0, 0.0, 0.0];

    // Decomposition.
    /// A box of a position, or of a part's layout.
    PART_BOX = [10.0, 0.0, 0.0];
    /// A region of its floor.
    PART_REGION = [10.0, 0.0, 4.00];
    /// Looking up a layout.
    PART_LOOKUP = [35.0, 0.0, 0.0];
    /// Making a layout and storing it.
    PART_LAYOUT = [200.0, 0.0, 0.0];

    // Blind searches.
    /// Expanding a position by pushes.
    PUSH_EXPANSION = [140.0, 0.0, 213.0];
    /// Expanding one by steps.
    STEP_EXPANSION = [2.50, 7.41, 0.0];
    /// A key offered to the visited set.
    VISITED_KEY = [31.0, 8.00, 0.0];
    /// A bucket moved when a shard grows.
    VISITED_BUCKET = [8.74, 0.0, 0.0];
    /// Expanding a wave of a distance table.
    TABLE_WAVE = [40.0, 30.0, 0.0];

    // Provers.
    /// A queue entry that is out of date.
    STALE_ENTRY = [29.0, 0.0, 0.0];
    /// One step of a wave of walking.
    RIPPLE = [0.0, 2.91, 0.0];
    /// Taking a node from the queue of A*.
    ASTAR_VISIT = [65.0, 32.0, 0.0];
    /// PI-corral pruning there.
    ASTAR_CORRAL = [0.0, 160.0, 0.0];
    /// Estimating a child.
    ASTAR_CHILD = [26.0, 8.25, 0.0];
    /// Storing it.
    ASTAR_STORE = [25.0, 28.0, 1.21];
    /// A move that a probe at the bound ranks or queues.
    PROBE_MOVE = [20.0, 12.0, 0.0];
    /// The worker's region, where steps are free.
    DIJKSTRA_FLOOD = [0.0, 6.25, 0.89];
    /// Taking a position from the queue and looking it up.
    DIJKSTRA_ENTRY = [70.0, 15.0, 0.0];
    /// One step of the walks from it.
    DIJKSTRA_WAVE = [2.0, 2.0, 0.0];
    /// A push or pull from it.
    DIJKSTRA_PUSH = [12.0, 2.0, 0.0];
    /// Pricing a meeting of the two halves.
    DIJKSTRA_MEETING = [40.0, 30.0, 0.0];
    /// For each square: the walks to one errand, and one entry of a table of tours.
    TOUR_WALK = [12.0, 0.0, 0.0];
    TOUR_ENTRY = [2.0, 0.0, 0.0];

    // The optimizer.
    /// A live square, in setting up a pass.
    PASS_SQUARE = [37.0, 0.0, 0.0];
    /// Carrying a node of the beam on to the next line.
    PASS_NODE = [50.0, 4.0, 0.0];
    /// One step of the walks from a node.
    PASS_WAVE = [3.0, 0.6, 0.0];
    /// Offering a straight move.
    PASS_OFFER = [18.0, 0.0, 0.0];
    /// Taking an offer from its list.
    PASS_PICK = [25.0, 0.0, 0.0];
    /// Looking up where it leads.
    PASS_LOOKUP = [45.0, 3.0, 0.0];
    /// A box of a node whose routes are listed.
    PASS_OBSTACLE = [30.0, 0.0, 0.0];
    /// A line of the solution, in setting up a pass.
    PASS_LINE = [60.0, 0.0, 0.0];
    /// Finding where the worker must stand to move some boxes of a node.
    PASS_STANDS = [20.0, 8.0, 0.0];
    /// Testing and storing that position.
    PASS_CHILD = [20.0, 10.0, 0.0];
    /// Filing a layout of a solution by its hash, or looking one up.
    SHORTCUT_LAYOUT = [15.0, 0.0, 0.0];
    /// A square of a segment that is cut out as a level.
    SEGMENT_SQUARE = [300.0, 0.0, 0.0];
    /// A step of a solution whose walking is filled in.
    SOLUTION_STEP = [24.0, 0.0, 0.0];
}
