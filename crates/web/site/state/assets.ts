/** What the build takes from the Rust side, so that the first level need not wait for the solver. */

import assets from "../../generated/assets.json";

export const { collections: builtIn, tiles } = assets;
