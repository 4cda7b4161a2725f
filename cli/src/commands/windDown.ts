/** How long a command has to finish once it is interrupted. A node that drains raises it. */
export const windDown = { ms: 3000 }
