import { startTransition, useEffect, useState, type ReactNode } from 'react';
import { Fragment, jsx, jsxs } from 'react/jsx-runtime';
import { CopyButton } from '../ui/Copyable.tsx';
import { placesOf, withMarks } from '../ui/found.tsx';
import { highlight } from './highlight.ts';

interface CodeBlockProps {
  language: string | undefined;
  code: string;
  /** Words of a search. Code that has one shows its marks in place of colours. */
  found: string[];
}

/** Plain at first. Colour changes no size, so nothing moves when it comes. */
export function CodeBlock({ language, code, found }: CodeBlockProps): ReactNode {
  const places = placesOf(found, code);
  const [coloured, setColoured] = useState<{ code: string; spans: ReactNode }>();
  useEffect(() => {
    let wanted = true;
    async function colour(name: string): Promise<void> {
      const [tree, { toJsxRuntime }] = await Promise.all([
        highlight(name, code),
        import('hast-util-to-jsx-runtime'),
      ]);
      if (!tree || !wanted) return;
      startTransition(() => setColoured({ code, spans: toJsxRuntime(tree, { Fragment, jsx, jsxs }) }));
    }
    // It stays plain if the library cannot be fetched.
    if (language) colour(language).catch(() => {});
    return () => void (wanted = false);
  }, [language, code]);

  return (
    <div className="group/code relative pointer-coarse:flex pointer-coarse:items-start">
      {/* It scrolls sideways, which takes focus to do from the keyboard. */}
      <pre tabIndex={0} className="min-w-0 flex-1">
        <code>
          {coloured?.code === code && places.length === 0 ? coloured.spans : withMarks(code, places)}
        </code>
      </pre>
      <div className="absolute top-1.5 right-1.5 flex rounded-md bg-sunken opacity-0 group-focus-within/code:opacity-100 group-hover/code:opacity-100 pointer-coarse:static pointer-coarse:bg-transparent pointer-coarse:opacity-100">
        <CopyButton text={code} label="Copy code" />
      </div>
    </div>
  );
}
