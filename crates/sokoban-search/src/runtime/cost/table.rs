//! What each operation costs, in nanoseconds: `[fixed, for each word, for each word of a flood]`.
//!
//! `cargo calibrate FILES --write` fits the numbers. A rate that it seldom sees paid stays as it was.

costs! {
    // Routing one box, and tables of the board.
    /// Routing one box, apart from its stops.
    ROUTE = [50.0, 0.0, 0.0];
    /// A stop on a route.
    STOP = [18.0, 0.0, 0.0];
    /// Adding a box to the obstacles.
    OBSTACLE = [32.0, 0.0, 0.0];
    /// The regions round a square that cuts the floor.
    DOORWAY = [0.0, 0.0, 9.50];
    /// A square of the board, for each macro move that is turned into pushes.
    TRACED_SQUARE = [4.75, 0.0, 0.0];

    // Planning.
    /// Building and looking up a position.
    PLAN_NODE = [0.0, 137.0, 0.0];
    /// Preparing to list its pulls.
    PLAN_POSITION = [794.0, 0.0, 3.32];
    /// A pull listed.
    PLAN_PULL = [17.0, 0.0, 0.0];
    /// A pull ranked as a parking move.
    PLAN_PARKING = [40.0, 0.0, 0.0];
    /// A box that stays, for each that could be removed.
    PLAN_REMOVAL = [0.0, 2.23, 0.0];
    /// A square of the board, for each stage of the plan.
    PLAN_SQUARE = [8.01, 0.0, 0.0];

    // Bounds.
    /// A row scanned in search of an augmenting path.
    MATCH_ROW = [31.0, 0.0, 0.0];
    /// An entry of such a row.
    MATCH_ENTRY = [0.46, 0.0, 0.0];
    /// A box of a position that is matched.
    MATCH_BOX = [8.81, 0.0, 0.0];
    /// A target, in estimating the matching after a move.
    ESTIMATE_ENTRY = [0.07, 0.0, 0.0];
    /// Looking up the height of a box.
    HEIGHT = [2.42, 0.0, 0.0];
    /// Listing the pushes of a tangle.
    TANGLE_EXPANSION = [139.0, 97.0, 0.0];
    /// Normalising a tangle and looking it up.
    TANGLE_LOOKUP = [30.0, 7.04, 0.93];
    /// Testing whether a box is free, apart from its stops.
    TANGLE_ROUTE = [76.0, 0.0, 0.0];

    // Deadlocks.
    /// The freeze and matching tests of a position.
    EXAMINATION = [36.0, 29.0, 4.36];
    /// A branch followed in the trie of patterns.
    PATTERN_BRANCH = [37.0, 0.0, 0.0];
    /// A new pattern tested alone.
    PATTERN_SCAN = [1.07, 0.26, 0.0];
    /// Adding a pattern to the trie.
    PATTERN_COPY = [0.0, 1052.0, 0.0];
    /// A square of the floor, in finding which targets each can supply.
    SUPPLY_SQUARE = [64.0, 2.11, 0.0];
    /// A box, in testing whether a set of them can be matched.
    BLAME = [0.0, 20.0, 0.0];
    /// Expanding a pair of boxes.
    PAIR = [35.0, 5.50, 0.0];
    /// The region of the worker beside a pair.
    PAIR_FLOOD = [0.0, 0.0, 6.63];
    /// Finding a region that the worker cannot reach.
    CORRAL_REGION = [0.0, 15.0, 1.61];
    /// Normalising a corral and looking it up.
    CORRAL_LOOKUP = [97.0, 15.0, 1.37];
    /// Listing the moves of a corral.
    CORRAL_EXPANSION = [31.0, 16.0, 0.0];
    /// Making and testing one of them.
    CORRAL_MOVE = [17.0, 47.0, 0.70];
    /// A round of taking free boxes away.
    CORE_STRIP = [113.0, 44.0, 2.23];
    /// Making and testing a move of a core.
    CORE_MOVE = [48.0, 12.0, 1.96];

    // Greedy search.
    /// Taking a move from its queue, testing it and looking up where it leads.
    GREEDY_TURN = [64.0, 10.0, 2.63];
    /// Queueing a move.
    GREEDY_MOVE = [24.0, 0.0, 0.0];

    // Retargeting.
    /// A square of the board, for each round.
    ROUND_SQUARE = [150.0, 0.0, 0.0];
    /// A move that is looked at again when an earlier one is undone.
    UNDOING_MOVE = [100.0, 20.0, 4.0];
    /// A position of the path that a search goes on from.
    RESUMED_POSITION = [40.0, 10.0, 0.0];
    /// A wall of boxes between the worker and the gap.
    GAP_WALL = [40.0, 15.0, 1.5];

    // Feature-space search.
    /// Taking a move from the open list, and looking up where it leads.
    TURN = [175.0, 12.0, 2.23];
    /// Finding the boxes that may move, with PI-corral pruning.
    MOVABLE = [0.0, 77.0, 3.85];
    /// Lifting one of them.
    LIFT = [40.0, 0.68, 0.0];
    /// A macro move listed.
    MACRO_MOVE = [7.50, 0.0, 0.0];
    /// Testing one after which its box might be stuck.
    RISKY_MOVE = [12.0, 24.0, 0.0];
    /// A move sorted when a node has used up its stored ones.
    REFILED_MOVE = [17.0, 0.0, 0.0];
    /// Seeking a move that opens a door.
    DOOR_ADVICE = [0.0, 385.0, 0.0];
    /// A move that an advisor looks at.
    ADVISED_MOVE = [0.71, 0.0, 0.0];
    /// A box whose moves the matching guide scores.
    MATCHING_LIFT = [14.0, 0.79, 0.0];
    /// A move that it scores.
    MATCHING_MOVE = [3.13, 0.0, 0.0];
    /// A position whose moves the policy judges.
    POLICY_POSITION = [956.0, 134.0, 0.0];
    /// A box or a move that it judges.
    POLICY_CHOICE = [64.0, 0.0, 0.0];
    /// A row of weights added to a window's sum, or taken from it.
    POLICY_ROW = [7.17, 0.0, 0.0];
    /// A step of the plan, for each position that the packing guide assesses.
    PACKING_STEP = [41.0, 0.0, 0.0];
    /// The same, for each box whose moves it scores.
    PACKING_LIFT = [1.87, 0.12, 0.0];
    /// A move that it scores.
    PACKING_MOVE = [5.00, 0.0, 0.0];
    /// A kind of goal that the gate finds boxes for.
    GATE = [10.0, 2.50, 0.0];
    /// Playing a move of a window's solution again, on the whole board.
    REPLAYED_MOVE = [0.0, 181.0, 0.0];

    // Large-neighbourhood search.
    /// A square of the board, in preparing an attempt.
    SPARSE_SQUARE = [38.0, 0.0, 0.0];
    /// A square that a search for shortest paths or for regions visits.
    WAVE_SQUARE = [17.0, 0.0, 0.0];
    /// A square of the board, in preparing a construction and its flow.
    CONSTRUCTION_SQUARE = [43.0, 0.0, 0.0];
    /// A square of the floor, for each pass of a construction.
    CONSTRUCTION_SWEEP = [3.35, 0.0, 0.0];
    /// A push tried for a delivery.
    CONSTRUCTION_PUSH = [53.0, 0.0, 0.0];
    /// Choosing a neighbourhood and preparing its search.
    REPAIR = [9843.0, 0.0, 0.0];
    /// A square of the board, for each repair.
    REPAIR_SQUARE = [2.50, 0.0, 0.0];
    /// A push of the script, followed through the neighbourhood.
    REPAIR_PUSH = [202.0, 0.0, 0.0];
    /// A push of a new script.
    SCRIPT_PUSH = [19.0, 0.0, 0.0];
    /// Making a push in the neighbourhood, and queueing those that can follow.
    NEIGHBOURHOOD_NODE = [271.0, 0.0, 0.0];
    /// A square of the neighbourhood, for each round of a flood.
    NEIGHBOURHOOD_SQUARE = [4.57, 0.0, 0.0];

    // Subgoal search.
    /// Choosing the window of a step, or testing one of its exits.
    SUBGOAL_STEP = [500.0, 225.0, 0.0];
    /// Listing the moves of a position of its two-way search.
    TWO_WAY_EXPANSION = [65.0, 0.0, 0.0];
    /// Making one of them, and looking up where it leads.
    TWO_WAY_MOVE = [149.0, 0.0, 0.0];

    // Blind searches.
    /// Expanding a position by pushes.
    PUSH_EXPANSION = [96.0, 0.0, 160.0];
    /// Expanding one by steps.
    STEP_EXPANSION = [0.62, 1.85, 0.0];
    /// A key offered to the visited set.
    VISITED_KEY = [14.0, 13.0, 0.0];
    /// A bucket moved when a shard grows.
    VISITED_BUCKET = [7.61, 0.0, 0.0];
    /// Expanding a wave of a distance table.
    TABLE_WAVE = [40.0, 30.0, 0.0];

    // Provers.
    /// A queue entry that is out of date.
    STALE_ENTRY = [29.0, 0.0, 0.0];
    /// One step of a wave of walking.
    RIPPLE = [0.0, 2.78, 0.0];
    /// Taking a node from the queue of A*.
    ASTAR_VISIT = [53.0, 17.0, 0.0];
    /// PI-corral pruning there.
    ASTAR_CORRAL = [0.0, 439.0, 0.0];
    /// Estimating a child.
    ASTAR_CHILD = [21.0, 2.60, 0.0];
    /// Storing it.
    ASTAR_STORE = [35.0, 12.0, 1.36];
    /// A move that a probe at the bound ranks or queues.
    PROBE_MOVE = [20.0, 12.0, 0.0];
    /// The worker's region, where steps are free.
    DIJKSTRA_FLOOD = [0.0, 5.96, 1.06];
    /// Taking a position from the queue and looking it up.
    DIJKSTRA_ENTRY = [55.0, 7.95, 0.0];
    /// One step of the walks from it.
    DIJKSTRA_WAVE = [1.73, 3.09, 0.0];
    /// A push or pull from it.
    DIJKSTRA_PUSH = [3.00, 3.03, 0.0];
    /// Pricing a meeting of the two halves.
    DIJKSTRA_MEETING = [48.0, 31.0, 0.0];
    /// For each square: the walks to one errand, and one entry of a table of tours.
    TOUR_WALK = [23.0, 0.0, 0.0];
    TOUR_ENTRY = [0.69, 0.0, 0.0];

    // The optimizer.
    /// A live square, in setting up a pass.
    PASS_SQUARE = [40.0, 0.0, 0.0];
    /// Carrying a node of the beam on to the next line.
    PASS_NODE = [54.0, 1.00, 0.0];
    /// One step of the walks from a node.
    PASS_WAVE = [2.56, 0.51, 0.0];
    /// Offering a straight move.
    PASS_OFFER = [15.0, 0.0, 0.0];
    /// Taking an offer from its list.
    PASS_PICK = [12.0, 0.0, 0.0];
    /// Looking up where it leads.
    PASS_LOOKUP = [26.0, 2.01, 0.0];
    /// A box of a node whose routes are listed.
    PASS_OBSTACLE = [33.0, 0.0, 0.0];
    /// A line of the solution, in setting up a pass.
    PASS_LINE = [78.0, 0.0, 0.0];
    /// Finding where the worker must stand to move some boxes of a node.
    PASS_STANDS = [25.0, 9.32, 0.0];
    /// Testing and storing that position.
    PASS_CHILD = [17.0, 3.51, 0.0];
    /// Filing a layout of a solution by its hash, or looking one up.
    SHORTCUT_LAYOUT = [16.0, 0.0, 0.0];
    /// A square of a segment that is cut out as a level.
    SEGMENT_SQUARE = [348.0, 0.0, 0.0];
    /// A step of a solution whose walking is filled in.
    SOLUTION_STEP = [39.0, 0.0, 0.0];
}
