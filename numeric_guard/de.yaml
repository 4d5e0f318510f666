# German. es.yaml explains each list.
decimal_mark: ","
traits: [bare subjects, ordinal dot, units first, capital nouns]

weekday: [montag, dienstag, mittwoch, donnerstag, freitag, samstag, sonnabend, sonntag, mo, di, mi, do, fr., sa, so.]
ordinal: [te, ten, ter, tes, tem, ste, sten]
of: []
to: [bis, bis zum, und, oder, und dem]
range_start: [von, zwischen]
until: [bis, bis um]
this_month: [des monats, dieses monats, nächsten monats]
day_cue: [am, vom, zum]
ordinal_cue: [den, dem, der]
date_cue: [am, vom, zum, den, dem, bis, ab, seit, datum, stand, fällig]
count_cue: [noch, nur, insgesamt, es sind, sind es, es waren, waren es]
within: [im, für]
week: [woche, kalenderwoche, kalenderwochen, kw]
quarter: [quartal, quartals, halbjahr, halbjahres]
recurring: [diese, dieser, dieses, diesem, letzte, letzten, letztes, nächste, nächsten, jede, jedes, pro, je, eine, einer]
decade_cue: []

meridiem: [uhr]
hour_word: []
day_part: [
  morgens, vormittags, mittags, nachmittags, abends, nachts, früh, am morgen, am vormittag, am nachmittag, am abend,
  in der nacht, in der früh]
schedule: [heute, morgen, vormittag, nachmittag, abend, morgens, vormittags, nachmittags, abends, werktags, geöffnet]
open: [geöffnet, öffnungszeiten]
clock_word: [halb, viertel, viertel nach, viertel vor, dreiviertel]
clock_cue: [um, gegen]
clock_link: []
before_hour: [nach, vor, minuten nach, minuten vor]
level: [
  stieg, stiegen, steigt, sank, sanken, sinkt, fiel, fielen, wuchs, wuchsen, ging, gingen, legte,
  legten, sich, damit]

year_word: [
  jahr, jahre, jahres, jahren, geschäftsjahr, modelljahr, baujahr, vorjahr, gesamtjahr, jahrgang, gj, saison, sommer,
  winter, frühjahr, frühling, herbst, weihnachten, ostern, anfang, mitte, ende, gegründet, zeitraum, stand]
year_cue: [seit, in, ab, bis, vor, nach, gegenüber, während]
year_link: [von, für, und, oder, zwischen, als, vs, zu, aus, mit]
changed_to: [auf]
quantity_cue: [
  ca, circa, etwa, rund, ungefähr, fast, knapp, nur, genau, insgesamt, mehr als, weniger als, mindestens, höchstens,
  bis zu, kostet, kosten, beträgt, bei, es gibt]
quantity: [summe, gesamt, saldo, preis, wert, menge, anzahl, bestand, lagerbestand, betrag, durchschnitt]
copula: [ist, sind, betrug, stieg auf, fiel auf]

id_label: [nr, nummer, artikelnummer, bestellnummer, rechnungsnummer, kundennummer, code]
place: [raum, zimmer, sitz, platz, gleis, tor, halle, wohnung]
step: [schritt, option, phase, punkt, stufe, tabelle, abbildung, abschnitt, kapitel, anlage, szenario, variante]
id_column: [
  jahr, woche, kw, quartal, monat, tag, datum, uhrzeit, zeitraum, code, nummer, rang, platz, schritt, rechnung, auftrag]
year_column: [jahr, seit, gegründet, gründung, baujahr, modelljahr, geschäftsjahr, beginn, ende, datum, zeitraum]

currency: [euro, euros, cent, dollar, franken, kronen, pfund]
percent: [prozent, prozentpunkte]
unit: [
  stück, stk, einheiten, kilo, kilogramm, gramm, tonnen, liter, meter, kilometer, grad, sekunden, minuten, stunden, std,
  tage, tagen, werktage, werktagen, wochen, monate, monaten, jahre, jahren, punkte, mal, qm, quadratmeter, hektar,
  kalorien, watt]
counted: [
  kunden, nutzer, artikel, aufträge, bestellungen, rechnungen, zeilen, personen, mitarbeiter, neue, aktive, offene,
  weitere, davon, auf lager, gestiegen, gesunken, gewachsen, erhöht, höher, niedriger, mehr, weniger, verschiedene,
  zusätzliche, verkaufte, registrierte]
plural_ending: [e, en, er, el, ln, rn, s]
not_plural_ending: []
not_plural: [
  sie, ihre, ihnen, ihren, die, der, das, es, eine, wie, alle, umsätze, erlöse, kosten, preise, verluste, gewinne]

scale: {
  hundert: 2, tausend: 3, million: 6, millionen: 6, milliarde: 9, milliarden: 9, billion: 12, billionen: 12}
short_scale: {tsd: 3, teur: 3, t€: 3, mio: 6, mill: 6, mrd: 9, mia: 9, bio: 12}
number_link: [und]
point: [komma]
idiom: [dank]
number: {
  "null": 0, ein: 1, eins: 1, eine: 1, einer: 1, zwei: 2, drei: 3, vier: 4, fünf: 5, sechs: 6, sieben: 7, acht: 8, neun: 9,
  zehn: 10, elf: 11, zwölf: 12, dreizehn: 13, vierzehn: 14, fünfzehn: 15, sechzehn: 16, siebzehn: 17, achtzehn: 18,
  neunzehn: 19, zwanzig: 20, dreißig: 30, dreissig: 30, vierzig: 40, fünfzig: 50, sechzig: 60, siebzig: 70, achtzig: 80,
  neunzig: 90, einhalb: 0.5, eine halbe: 0.5, einer halben: 0.5, anderthalb: 1.5, eine viertel: 0.25}
