// A mixture of two normals, with each point's cluster summed out.
data {
  int<lower=1> N;
  vector[N] y;
}
parameters {
  real<lower=0, upper=1> p;
  vector[2] centers;
  vector<lower=0, upper=100>[2] sds;
}
model {
  centers ~ normal([120, 190], 10);
  for (value in y) {
    target += log_mix(p, normal_lpdf(value | centers[1], sds[1]),
                         normal_lpdf(value | centers[2], sds[2]));
  }
}
