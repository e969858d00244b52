# For live graphs: a reminder would pass for the reply to whatever a slow test says next.
remind_after: null
