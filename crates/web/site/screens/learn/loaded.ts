import { useEffect, useState } from "preact/hooks";

import { t } from "../../language/text.js";
import { patiently } from "../../state/downloads.js";
import { failed } from "../../state/notices.js";

/** What `load` gives for `key`, once it has come. A new key stops the load under way. */
export function useLoaded<K, T>(key: K, load: (signal: AbortSignal) => Promise<T>): T | undefined {
  const [loaded, setLoaded] = useState<{ key: K; value: T }>();
  useEffect(() => {
    const controller = new AbortController();
    const { signal } = controller;
    patiently(() => load(signal), signal).then(
      (value) => signal.aborted || setLoaded({ key, value }),
      failed(t("The lesson cannot be shown")),
    );
    return () => controller.abort();
  }, [key]);
  return loaded?.key === key ? loaded.value : undefined;
}
