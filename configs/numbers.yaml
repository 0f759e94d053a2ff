# A ready deck: dots to count, and their numbers in words.
symbols: {theme: numbers}
