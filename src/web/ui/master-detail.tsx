import { useEffect, useRef, type ReactNode } from 'react';
import { Link } from 'wouter';

interface Props {
  list: ReactNode;
  /** What the reader chose from the list, if anything. */
  chosen?: string;
  back: [text: string, href: string];
  children: ReactNode;
}

/** A list beside the detail of one entry. A phone shows the list until an entry is chosen, and then that alone. */
export function MasterDetail({ list, chosen, back: [text, href], children }: Props) {
  const detail = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (detail.current!.getBoundingClientRect().top < 0) detail.current!.scrollIntoView();
  }, [chosen]);
  return (
    <div className="master-detail">
      <div className={chosen ? 'wide' : undefined}>{list}</div>
      <div ref={detail} className={chosen ? undefined : 'wide'}>
        <Link className="narrow-only back" href={href}>
          ← {text}
        </Link>
        {children}
      </div>
    </div>
  );
}
