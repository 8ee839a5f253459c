# A swarm in shards under Kubernetes 1.29 or later. It has not been run on a cluster.
# It needs an image with botctl, a secret `swarm` with the accounts' `password`, and two volume claims: `dats`, and
# `results`, which all pods can write. Afterwards, run `botctl merge` on the second.
apiVersion: batch/v1
kind: Job
metadata: { name: swarm }
spec:
  completionMode: Indexed
  completions: 4
  parallelism: 4
  # A shard that fails is not run again, which would replace its result, and it stops no other.
  backoffLimitPerIndex: 0
  template:
    spec:
      restartPolicy: Never
      # A logout can take 40 s.
      terminationGracePeriodSeconds: 60
      containers:
        - name: botctl
          image: YOUR_IMAGE_WITH_BOTCTL
          command: [botctl, swarm, -n, "4000", --duration, "3600", --json,
                    --shard, "$(INDEX)/4", --result, "/results/shard-$(INDEX).json", --metrics, "0.0.0.0:9464",
                    --server, "ace:9000", --account, load, --dats, /dats]
          env:
            - name: INDEX
              valueFrom: { fieldRef: { fieldPath: "metadata.annotations['batch.kubernetes.io/job-completion-index']" } }
            - name: ACDREAM_TEST_PASS
              valueFrom: { secretKeyRef: { name: swarm, key: password } }
          ports: [{ name: metrics, containerPort: 9464 }]
          # A swarm starts a thread for each core of its limit.
          resources: { requests: { cpu: "1", memory: 256Mi }, limits: { cpu: "1" } }
          volumeMounts:
            - { name: dats, mountPath: /dats, readOnly: true }
            - { name: results, mountPath: /results }
      volumes:
        - { name: dats, persistentVolumeClaim: { claimName: dats } }
        - { name: results, persistentVolumeClaim: { claimName: results } }
