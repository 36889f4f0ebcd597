import { signal } from "@preact/signals";
import { revision } from "../project/workspace.ts";

const requests = signal<Record<string, { revision: number; question: unknown }>>({});

/** Long work that is done only when it is asked for. It stands, whichever view is shown, until the battle changes. */
export function useRequest<Question>(name: string): [Question | undefined, (question?: Question) => void] {
  const last = requests.value[name];
  const ask = (question?: Question) => {
    requests.value = { ...requests.peek(), [name]: { revision: revision.peek(), question } };
  };
  return [last?.revision === revision.value ? (last.question as Question) : undefined, ask];
}
