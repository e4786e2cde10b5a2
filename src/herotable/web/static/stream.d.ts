export function follow(
  url: string,
  onChange: (changed: Record<string, string | undefined>) => void,
  onTrouble?: (trouble: string) => void,
): () => void;
