# Words that hold in every language. A language's own file adds to these lists; es.yaml explains each one.
# Months are here because a reply may quote a date in the language of its data.
month: [
  enero, febrero, marzo, abril, mayo, junio, julio, agosto, septiembre, setiembre, octubre, noviembre, diciembre,
  january, february, march, april, may, june, july, august, september, october, november, december,
  januar, februar, marts, maj, juni, juli, oktober,
  jänner, märz, maerz, mai, dezember]
short_month: [ene, jan, feb, mar, mär, mrz, abr, apr, jun, jul, aug, sep, sept, oct, okt, nov, dic, dec, dez]
month_word: []
ordinal_cue: []
out_of: []
count_cue: []
changed_to: []
meridiem: [pm, p.m, p. m, a.m, a. m]
hour_word: [h, hs, hr, hrs]
time_zone: [utc, gmt, cet, cest, cot, est, edt, pst, pdt]
currency: [
  $, €, £, ¥, ¢, ₹, cop, usd, eur, dkk, gbp, chf, mxn, sek, nok, cad, aud, brl, clp, ars, jpy, cny, inr, kr, dkr,
  rs, rmb, hkd, sgd, nzd, myr, idr, thb, krw, twd, zar, aed, sar, ils, pln, czk, huf, ron, isk, rub, uyu, ves, crc, btc]
percent: ["%", pct]
unit: [
  ‰, °c, °f, ºc, ºf, kg, g, gr, mg, lb, lbs, oz, t, km, m, cm, mm, m2, m3, ft, l, ml, cc, kb, mb, gb, tb, mbps, w, kw,
  kwh, mah, hz, px, rpm, h, hr, hrs, min, ms, pp, bps, x, ha, hl, dl, cl, kcal, mw, mwh, gwh, kwp, kva, psi, ppm, mhz,
  dpi]
in_millions: []
spec_unit: [gb, tb, mb, mah, hz, w, cc, ml, mg, g]
id_label: [nº, n.º, n°, n.°, №, §, id, sku, ref, iso]
version_label: [version, versión]
number_prefix: [x, top, ca, max, min]
fixed_name: [24/7, 2d, 3d, 4g, 5g, 2fa, 3pl, 4x4]
id_column: ["#", id, sku, ref, nº, n.º, n°, no, nr, pos, version]
