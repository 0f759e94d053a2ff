# 57 round cards of 8 symbols each, from the built-in pictures.
name: Classic
order: 7
symbols: {builtin: classic}
