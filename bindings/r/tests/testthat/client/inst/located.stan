functions {
  real twice(real x);
}
parameters {
  real x;
}
model {
  twice(x) ~ normal(6, 1);
}
