import { CircleAlert } from 'lucide-react';
import { useEffect, type ComponentType, type ReactNode } from 'react';
import { Button } from './Button.tsx';
import { EmptyState } from './EmptyState.tsx';
import { createStore, useStore } from './store.ts';

export type Loadable<Props> = ((props: Props) => ReactNode) & { load: () => Promise<void> };

const loaders: (() => Promise<void>)[] = [];

/**
 * A component whose code is not in the first script. React's own `lazy` would hold it back for 300 ms after it has come,
 * and would not try again after a failure.
 */
export function loadable<Props extends object>(
  fetchCode: () => Promise<ComponentType<Props>>,
  Failure: ComponentType<NoInfer<Props>> = CodeMissing,
): Loadable<Props> {
  const code = createStore<{ Shown?: ComponentType<Props> }>({});
  async function load(): Promise<void> {
    const Shown = await fetchCode().catch(() => Failure);
    if (Shown !== code.get().Shown) code.set({ Shown });
  }
  function Loaded(props: Props): ReactNode {
    const { Shown } = useStore(code);
    useEffect(() => void load(), []);
    return Shown && <Shown {...props} />;
  }
  loaders.push(load);
  return Object.assign(Loaded, { load });
}

/** So that every screen opens at once later, and even when the hub is out of reach. One at a time leaves room for requests. */
export async function loadTheRest(): Promise<void> {
  for (const load of loaders) await load();
}

/** A browser may remember a failed script, and a hub that was upgraded has other files. Only a reload mends both. */
export function CodeMissing(): ReactNode {
  return (
    <EmptyState
      icon={CircleAlert}
      title="This part of the app did not load"
      action={<Button onClick={() => location.reload()}>Reload</Button>}
    >
      Reload once the hub is answering. Drafts are kept.
    </EmptyState>
  );
}
