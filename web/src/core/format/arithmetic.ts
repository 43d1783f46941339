const tokenPattern = /\s*((?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?|[-+*/()])/giy;

/** Works out such as "20*2" or "(3+4)/2". Text that is no such sum gives nothing. */
export function evaluate(text: string): number | undefined {
  const matches = [...text.trim().matchAll(tokenPattern)];
  const tokens = matches.map(([, token]) => token);
  let next = 0;
  const take = (token: string): boolean => {
    const isNext = tokens[next] === token;
    next += isNext ? 1 : 0;
    return isNext;
  };

  function sum(): number {
    let value = product();
    while (tokens[next] === "+" || tokens[next] === "-") {
      value += product(); // The sign goes with what follows it.
    }
    return value;
  }

  function product(): number {
    let value = factor();
    while (tokens[next] === "*" || tokens[next] === "/") {
      value = tokens[next++] === "*" ? value * factor() : value / factor();
    }
    return value;
  }

  function factor(): number {
    if (take("-")) {
      return -factor();
    }
    if (take("+")) {
      return factor();
    }
    if (take("(")) {
      const inner = sum();
      return take(")") ? inner : Number.NaN;
    }
    return Number(tokens[next++]);
  }

  const maxTokens = 200;
  const isAllRead = matches.map(([whole]) => whole).join("") === text.trim();
  const value = isAllRead && tokens.length <= maxTokens ? sum() : Number.NaN;
  return next === tokens.length && !Number.isNaN(value) ? value : undefined;
}
