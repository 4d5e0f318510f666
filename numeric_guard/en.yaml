# English. es.yaml explains each list.
decimal_mark: "."
traits: [bare subjects]

weekday: [monday, tuesday, wednesday, thursday, friday, saturday, sunday, mon, tue, tues, wed, thu, thur, thurs, fri]
ordinal: [st, nd, rd, th]
of: [of]
to: [to, through, thru, until, till, and, or, "&"]
range_start: [from, between, from the, between the]
until: [to, to the, until, till, through]
this_month: [of this month, of next month, of last month, of the month, of each month, of every month]
day_cue: [on the]
date_cue: ["on", by, due, since, until, till, from, before, after, date, dated, as of, starting, ending]
within: [in, during, so]
week: [week, weeks, wk, cw]
quarter: [quarter, qtr, half, semester, quarters]
recurring: [this, that, last, next, each, every, per, a, one, first, same, past, previous]
decade_cue: []

meridiem: [am, o'clock, oclock, o' clock, noon, midnight]
hour_word: [sharp]
day_part: [in the morning, in the afternoon, in the evening, at night, tonight]
schedule: [today, tomorrow, tonight, morning, afternoon, evening, weekdays, weekends, open, available, hours are]
open: [open, opening hours, hours are]
clock_word: [half past, quarter past, quarter to, quarter after]
clock_cue: [at, "@"]
clock_link: []
before_hour: [past, minutes past]
level: [
  in, stands, stand, stood, standing, sits, sit, sat, sitting, is, are, was, were, now, still, peaked, peaks, capped,
  priced, valued, rated, flat, steady, stable, unchanged, stayed, stays, remains, remained, held, holds, currently,
  highest, lowest, ended, finished, landed, leads, next, second, third, last, estimated, set, look, looking]

year_word: [
  year, years, fiscal, fy, cy, model, season, edition, summer, winter, spring, autumn, fall, christmas, easter, early,
  late, mid, middle of, end of, start of, beginning of, rest of, founded, established, period, ytd]
year_cue: [in, since, until, till, during, throughout, through, before, after, our, your, their, its]
year_link: [of, to, from, for, by, and, or, between, than, vs, with, the]
quantity_cue: [
  about, around, roughly, approximately, approx, nearly, almost, only, just, exactly, some, a total of, more than,
  less than, fewer than, at least, up to, costs, totals, totaled, totalled, sold, shipped, paid, owes, reached, counted,
  there are, there were, we have, you have, at, processed, received, logged, handled, delivered, added, covers, holds,
  contains, found, we had, returned]
quantity: [total, balance, price, value, quantity, qty, stock, inventory, cost, amount, average, fee, count, headcount]
copula: [is, was, are, were, is now, will be, comes to, came to, rose to, fell to]

id_label: ["no.", number, code, reference]
place: [seat, gate, room, flat, apartment, apt, suite, unit, bay, aisle, platform, terminal]
step: [step, option, phase, stage, tier, level, table, figure, section, chapter, appendix, scenario]
id_column: [
  year, week, wk, quarter, month, day, date, time, hour, period, code, reference, number, rank, position, step, option,
  item, invoice, order, case, ticket]
year_column: [year, since, founded, model, expires, expiry, start, end, joined, date, period, due, cohort]

number_prefix: [approx]
currency: [dollars, dollar, euros, euro, pounds, pesos, cents, kroner, bucks, yen]
in_millions: [users, customers, people, subscribers, visitors, visits, views, impressions, orders, units, rows]
percent: [percent, per cent, percentage]
unit: [
  units, unit, pcs, pieces, kilos, kilograms, grams, tons, tonnes, liters, litres, gallons, meters, metres, kilometers,
  miles, feet, inches, degrees, seconds, sec, minutes, mins, hours, days, weeks, months, years, points, pts, times,
  stars, out of, sq, sqft, sqm, square, acres, hectares, yards, calories, watts]
counted: [
  orders, customers, users, invoices, products, items, rows, records, people, employees, staff, children, men, women,
  visits, tickets, leads, seats, in total, in stock, of them, of the, of those, each, per, apiece, more, fewer, new,
  active, open, unique, left, remaining, sold, a month, a day, a year, inactive, pending, paying, unpaid, overdue,
  additional, different]
plural_ending: [s]
not_plural_ending: [ss, us]
not_plural: [
  is, was, has, as, its, this, his, vs, does, shows, looks, seems, ends, starts, begins, remains, marks, brings, works,
  compares, includes, thanks, sales, results, figures, numbers, targets, goals, totals, levels, earnings, revenues,
  costs, expenses, prices, rates, plans, forecasts, actuals, bookings, trends, highlights, margins, financials, taxes]

scale: {hundred: 2, thousand: 3, million: 6, billion: 9, trillion: 12}
short_scale: {thousands: 3, millions: 6, billions: 9, grand: 3, mil: 6, mn: 6, mln: 6, bn: 9, bln: 9, tn: 12}
number_link: [and]
point: [point]
idiom: [thanks, apologies]
number: {
  zero: 0, a: 1, one: 1, two: 2, three: 3, four: 4, five: 5, six: 6, seven: 7, eight: 8, nine: 9, ten: 10, eleven: 11,
  twelve: 12, thirteen: 13, fourteen: 14, fifteen: 15, sixteen: 16, seventeen: 17, eighteen: 18, nineteen: 19,
  twenty: 20, thirty: 30, forty: 40, fifty: 50, sixty: 60, seventy: 70, eighty: 80, ninety: 90,
  a half: 0.5, half a: 0.5, a quarter of a: 0.25, a quarter: 0.25}
